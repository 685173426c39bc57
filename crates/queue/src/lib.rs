//! A queue of jobs in PostgreSQL. Internal to agon: this interface changes without notice.
//!
//! A [`Coordinator`] posts the [`Job`]s of one run of an event, and each [`Worker`] leases some and
//! reports on them. The database is a post box and no more: it may lose anything, as the
//! coordinator posts again what it has not heard of. Each call is one statement, so that a lost
//! connection leaves nothing half done, and the next call connects again.

mod address;
mod coordinator;
mod link;
mod schema;
mod tls;
mod worker;

pub use address::Address;
pub use coordinator::{Coordinator, Report};
pub use link::Hurry;
pub use worker::{Posting, State, Worker};

/// Why the database did not do what was asked. No text holds the password.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Trying again will not help. The text gives the cause and the remedy.
    #[error("{0}")]
    Refused(String),
    /// The database is away, and may come back.
    #[error("{0}")]
    Away(String),
}

/// The games of one pair. It holds names and numbers, and nothing that could be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// Its number in the run. Lower numbers are leased first.
    pub number: i64,
    /// The round, from 1; 0 in a format without rounds.
    pub round: i64,
    /// The number of the pair.
    pub pair: i64,
    /// White and Black in its first game.
    pub engines: [String; 2],
    /// Whether it has a second game, with the colours reversed.
    pub has_return: bool,
}

/// What a worker says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presence {
    /// The name of its machine.
    pub host: String,
    /// The games that it plays at once.
    pub slots: i64,
    /// The engines that would not start there.
    pub unfit: Vec<String>,
}
