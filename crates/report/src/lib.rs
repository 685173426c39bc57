//! Terminal tables, CSV files and HTML pages.
//!
//! All output is made from journals, so any file that this crate writes can be deleted and made
//! again. This crate is internal to agon, so its interface changes without notice.

pub mod analysis;
pub mod csv;
pub mod files;
pub mod grades;
pub mod json;
mod listed_ratings;
pub mod page;
mod rating_history;
mod rating_list;
mod shading;
mod standings_columns;
mod tables;
pub mod terminal;
mod tuned_values;
pub mod users_files;
mod words;

pub use listed_ratings::ListedRatings;
pub use rating_history::{HistorySettings, RatingHistory};
pub use tables::{Tables, version_table};
pub use words::ending;
