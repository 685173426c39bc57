//! The formats, the state of an event, and the changes that an event accepts.
//!
//! A [`JournalIndex`] holds a journal's contents in memory. From that index, an [`EventState`]
//! works out which games count and which are still to play, by asking the event's
//! [`format`](mod@format).
//!
//! Nothing here reads a file or starts a process. This crate is internal to agon, so its interface
//! changes without notice.

mod begun_event;
pub mod changes;
mod decisions;
mod event_history;
mod event_progress;
mod event_state;
pub mod format;
mod game_key;
mod game_summary;
pub mod grades;
mod index_bytes;
mod journal_index;
mod player_totals;
mod repeated_games;
mod round_sheet;
mod rulings;
mod schedule;
mod shard;
mod standings;
mod versions;

pub use begun_event::keep_the_past;
pub use decisions::undone_by_games;
pub use event_history::EventHistory;
pub use event_progress::{EventProgress, Stage};
pub use event_state::EventState;
pub use game_key::{GameKey, PlayerId};
pub use game_summary::{GameOutline, GameSummary};
pub use journal_index::{JournalIndex, JournalPosition, UnratedPlace};
pub use player_totals::{PlayerTotals, player_totals};
pub use repeated_games::count_repeats;
pub use round_sheet::{RoundSheet, SheetGame};
pub use shard::Shard;
pub use standings::{Entry, StandingsTable, Status};
pub use versions::{Participants, Roster, Version, Versions};
