//! The page: one HTML file with the tables, a list of games and a board.
//!
//! Rust works out every figure and every picture. The templates, styles and scripts in `web/` only
//! lay them out.

mod assemble;
mod assets;
mod axis;
mod bracket_chart;
mod forfeits;
mod game_list;
mod heading;
mod links;
mod path_chart;
mod rating_history;
mod ratings;
mod replay;
mod replay_selection;
mod standings;

pub use assemble::{ReportFile, report_file, served_page, source_name};
pub use assets::content_security_policy;
pub use links::id_prefix;
pub use replay::{GameMoves, Replay, ReplayBuilder, ReplayState};
