//! Reads and writes files that other programs, or people, make: game [`records`], tables of
//! results, opening books, and lists of parameters to tune.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod bye;
pub mod dates;
mod opening_book;
mod parameter_list;
mod read_results;
mod reasons;
pub mod records;
mod results_builder;
mod results_file;
mod tables;
pub mod text;

pub use opening_book::{parse_book, read_book};
pub use parameter_list::{TypedParameter, parse_parameter, read_parameters};
pub use read_results::{NoResults, Wanted, parse_results, read_results, read_results_if_any};
pub use results_file::{ResultsFile, Section};
pub use tables::{SheetRow, read_rating_list, read_sheet};
