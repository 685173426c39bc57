//! The HTML pages of a report or of the live server: a folder's index, an event and a player.
//!
//! One document shows one [`Page`] at a time, and its address says which. The Rust code computes
//! the statistics and the contents of every board. The templates, styles and scripts in `web/` only
//! display them.

mod assets;
mod axis;
mod bracket_chart;
mod content;
mod crosstable;
mod date_axis;
mod document;
mod event_pages;
mod feedback;
mod folder_pages;
mod folder_ratings;
mod forfeits;
mod game_list;
mod heading;
mod links;
mod log_excerpt;
mod player_pages;
mod player_record;
mod rating_chart;
mod ratings;
mod replay;
mod replay_selection;
mod report_file;
mod rounds;
mod sprt_chart;
mod standings;
mod state;
mod terms;
mod tune_chart;

pub use assets::content_security_policy;
pub use content::{Page, PageKey, source_name};
pub use document::Document;
pub use event_pages::EventPages;
pub use feedback::feedback_file;
pub use folder_pages::FolderPages;
pub use game_list::MAX_ROWS;
pub use links::id_prefix;
pub use replay::{GameMoves, Replay, ReplayBuilder, ReplayState};
pub use report_file::{ReportFile, folder_report, source_report};
pub use state::RunState;
