//! The HTML page of a report or of the live server. It has the tables, a list of games and a board.
//!
//! The Rust code computes the statistics and the contents of every board. The templates, styles and
//! scripts in `web/` only display them.

mod assemble;
mod assets;
mod axis;
mod bracket_chart;
mod crosstable;
mod feedback;
mod forfeits;
mod game_list;
mod heading;
mod links;
mod rating_history;
mod ratings;
mod replay;
mod replay_selection;
mod rounds;
mod sprt_chart;
mod standings;

pub use assemble::{ReportFile, report_file, served_page, source_name};
pub use assets::content_security_policy;
pub use feedback::feedback_file;
pub use links::id_prefix;
pub use replay::{GameMoves, Replay, ReplayBuilder, ReplayState};
