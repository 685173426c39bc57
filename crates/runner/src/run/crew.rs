//! What stands between the journal and whoever plays the games.

use std::time::Duration;

use agon_record::{GameRecord, Key, Seat};

use super::Remark;
use crate::Error;

#[derive(Clone, Debug)]
pub enum Job {
    /// Start an engine once, to see before any game whether it fits the event.
    Try(Seat),
    /// Play the missing games of one pair.
    Play(Vec<Key>),
}

pub enum News {
    /// A finished game, and the text of its log if it gets one.
    Game(Box<GameRecord>, Option<String>),
    /// An engine would not start: what it did, and the text of its log.
    LeftOut(Seat, String, String),
    /// A job is over, with or without its games.
    Done(Job),
    Remark(Remark),
}

/// Those who do a run's jobs.
pub trait Crew {
    /// Takes as many of `jobs` as it has room for.
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>);

    /// Gives up the jobs that it can.
    fn recall(&mut self);

    /// Whether news of a job is still to come.
    fn is_busy(&self) -> bool;

    /// The next news, if any comes within about `wait`. An error ends a job, and must stop the run.
    fn news(&mut self, wait: Duration) -> Result<Option<News>, Error>;
}
