//! Tables and pages made from records. Internal to agon: this interface changes without notice.
//!
//! Everything here reads journals and plays nothing, so all that it writes can be deleted and made
//! again.

pub mod csv;
pub mod files;
mod shading;
pub mod sprt;
mod tables;
pub mod terminal;
mod words;

pub use tables::{Tables, rating_options};
