//! Tables of results, as CSV or Markdown.
//!
//! `csv` and `markdown` split the text into rows of cells. A `Header` knows which columns hold the
//! players, and whether a row is one game (`game_row`) or all the games of a pairing
//! (`pairing_row`). A round's sheet and a list of ratings are small tables with `named_columns`.

mod column_names;
mod csv;
mod game_row;
mod header;
mod line_limit;
mod markdown;
mod named_columns;
mod pairing_row;
mod player_columns;
mod rating_list;
mod round_sheet;
mod row;
mod score;
mod start;
#[cfg(test)]
mod tests;

pub use rating_list::read_rating_list;
pub use round_sheet::{SheetRow, read_sheet};
pub use start::TableStart;
