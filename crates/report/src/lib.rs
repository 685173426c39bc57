//! Tables and pages made from records. Internal to agon: this interface changes without notice.
//!
//! Everything here reads journals and plays nothing, so all that it writes can be deleted and made
//! again.

pub mod analysis;
mod columns;
pub mod csv;
pub mod files;
pub mod live;
pub mod page;
mod shading;
pub mod sprt;
mod tables;
pub mod terminal;
mod words;

pub use tables::{Tables, rating_options};
