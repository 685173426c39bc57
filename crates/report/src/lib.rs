//! Terminal tables, CSV files and HTML pages.
//!
//! Everything here is made from journals, so all that it writes can be deleted and made again. This
//! crate is internal to agon, so its interface changes without notice.

pub mod analysis;
mod columns;
pub mod csv;
pub mod files;

pub mod page;
mod shading;

mod tables;
pub mod terminal;
mod words;

pub use tables::{Tables, rating_options};
