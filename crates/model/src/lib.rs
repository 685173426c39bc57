//! The data types that agon's other crates share: events, entrants, games, time controls and
//! errors.
//!
//! Nothing here reads a file or starts a process. This crate is internal to agon, so its interface
//! changes without notice.

pub mod as_text;
mod digest;
mod entrant;
mod error;
pub mod escape;
mod eval;
mod event;
mod file_error;
mod format;
mod game_end;
mod game_id;
mod game_record;
pub mod keyword;
mod league_version;
mod margin;
mod move_list;
mod no_start;
mod opening;
mod outcome;
mod person;
mod player_name;
mod problem;
pub mod rng;
mod round;
mod ruling;
mod search_report;
mod settings_source;
mod time_control;
mod tuning;
pub mod units;

pub use digest::digest;
pub use entrant::{Build, Entrant, FileDigest, split_flag};
pub use error::Error;
pub use eval::Eval;
pub use event::{Event, Openings};
pub use file_error::FileError;
pub use format::{Format, Hypotheses};
pub use game_end::{GameEnd, Reason};
pub use game_id::GameId;
pub use game_record::GameRecord;
pub use league_version::{LeagueVersion, PlayerChange, VersionStatus};
pub use margin::score_from_margin;
pub use move_list::{ReplayedGame, replay_moves, spell_moves};
pub use no_start::{NoStart, NoStartCause};
pub use opening::Opening;
pub use outcome::{parse_default, parse_outcome, win_for};
pub use person::{Person, Rename};
pub use player_name::normalize_name;
pub use problem::Problem;
pub use round::Round;
pub use ruling::{Decision, Ruling};
pub use search_report::{SearchReport, SearchTotals};
pub use settings_source::SettingsSource;
pub use time_control::{ClockKind, TimeControl, Timing};
pub use tuning::{OptionValues, Step, TunedOption, Tuning};
