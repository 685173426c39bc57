//! Terminal tables, CSV files and HTML pages.
//!
//! All output is made from journals, so any file that this crate writes can be deleted and made
//! again. This crate is internal to agon, so its interface changes without notice.

pub mod analysis;
pub mod csv;
pub mod files;
pub mod grades;
pub mod json;
pub mod page;
mod rating_list;
mod shading;
mod standings_columns;
mod tables;
pub mod terminal;
mod tuned_values;
pub mod users_files;
mod words;

pub use tables::{Tables, version_table};
