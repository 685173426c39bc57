//! Runs events. Internal to agon: this interface changes without notice.
//!
//! The main road: an [`event_file`] becomes a [`Plan`]; a [`Run`] asks the journal which pairs are
//! missing and hands them to its workers; each worker has the [`referee`] play a game between two
//! engines; and the game's record goes into the journal.

mod arbiter;
mod book;
mod changes;
pub mod check;
mod clock;
mod error;
pub mod event_file;
mod fingerprint;
mod log;
pub mod merge;
mod plan;
pub mod referee;
mod run;
mod sandbox;
mod shard;
mod stable;
pub mod swiss;
mod venue;

pub use arbiter::{Arbiter, Verdict};
pub use book::{Book, Opening};
pub use clock::GameClock;
pub use error::Error;
pub use plan::{Contestant, Plan};
pub use run::{Ending, Notice, Outlook, Remark, Run, Served, serve};
pub use shard::Shard;
pub use venue::Venue;
