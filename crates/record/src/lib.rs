//! What agon stores and reads. Internal to agon: this interface changes without notice.
//!
//! An event's folder has one source of truth, its [`Journal`]: an [`Event`], then a
//! [`GameRecord`] for each finished game, with any [`Ruling`]s among them. A [`Ledger`] is the
//! journal's summary in memory, from which every table is made. A [`Source`] is whatever a user
//! may point a command at: one folder, many, or a CSV file of results.

mod as_text;
mod copies;
mod doubts;
mod entry;
mod error;
pub mod escape;
mod event;
mod format;
mod game;
mod id;
pub mod interchange;
mod journal;
mod ledger;
mod line;
mod parsed;
mod reader;
mod results_csv;
mod source;
mod tally;
pub mod text;
mod time_control;
pub mod units;

pub use entry::{Entry, Key, Seat};
pub use error::Error;
pub use event::{Build, Clock, Entrant, Event, FileDigest, Openings, Timing};
pub use format::{Bracket, Decider, Format, Hypotheses, Match, Round, Trial};
pub use game::{Eval, GameRecord, Reason};
pub use id::GameId;
pub use journal::{Journal, set_aside};
pub use ledger::Ledger;
pub use line::{Decision, Line, Ruling};
pub use reader::Games;
pub use results_csv::{parse_outcome, parse_results};
pub use source::Source;
pub use tally::{Conduct, Tally};
pub use time_control::TimeControl;

/// The name of the journal in an event's folder.
pub const JOURNAL: &str = "journal.jsonl";

/// A short SHA-256 digest of `parts`, in hexadecimal. It is stored, so it must never change.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    use sha2::Digest;
    let mut hasher = sha2::Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
