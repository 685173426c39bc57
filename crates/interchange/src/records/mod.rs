//! Game records in other programs' file types.
//!
//! [`read()`] turns the text of a file into [`ScoreSheet`]s. The reader of each file type only
//! fills in a draft of what the file says. Shared code then replays the draft's moves and settles
//! its result. [`FileType`] writes a score sheet.

mod board_setup;
mod botzone;
mod championship;
pub(crate) mod date;
mod detect_type;
mod draft;
mod ggf;
mod jsonl;
mod little_golem;
mod move_tokens;
mod pgn;
mod pgn_header;
mod pgn_tag;
mod read;
mod replay;
mod replayed;
mod results_only;
pub(crate) mod scanning;
mod score_sheet;
mod settle_result;
mod sgf;
mod sgf_family;
mod sgf_point;
mod sgf_setup;
mod sgf_syntax;
#[cfg(test)]
mod tests;
mod typed_moves;
mod write;

pub use jsonl::TrainingData;
pub use read::{LARGEST_FILE_MIB, ReadGames, ReadProblem, read};
pub(crate) use results_only::add_results;
pub use score_sheet::ScoreSheet;
pub use write::FileType;
