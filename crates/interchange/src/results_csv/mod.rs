//! CSV tables of results, with a row for each game.

mod header;
mod line_ends;
mod reader;

pub use reader::{parse_results, read_results};
