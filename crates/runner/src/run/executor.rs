//! The interface between the dispatcher and whatever plays the games.

use std::time::Duration;

use agon_model::{Error, GameRecord};
use agon_tournament::{GameKey, PlayerId};

use super::notice::Message;

/// A piece of work for an [`Executor`].
#[derive(Clone, Debug)]
pub enum Job {
    /// Start an engine once, to learn before any game whether it suits the event.
    Try(PlayerId),
    /// Play the missing games of one pair.
    Play(Vec<GameKey>),
}

/// What an [`Executor`] reports.
pub enum WorkerEvent {
    /// A finished game, and the text of its log if it gets one.
    Game(Box<GameRecord>, Option<String>),
    /// An engine would not start, and plays no more in this run.
    LeftOut {
        /// The engine.
        player: PlayerId,
        /// The reason, as a phrase that follows the engine's name.
        why: String,
        /// The text of the log of its last start.
        log: String,
    },
    /// A job is over, with or without its games.
    Done(Job),
    /// Something to tell the user.
    Message(Message),
}

/// Plays jobs, on local threads or on remote workers.
pub trait Executor {
    /// Takes as many of `jobs` as it has room for.
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>);

    /// Gives up the jobs that it can still give up.
    fn cancel(&mut self);

    /// Whether any event is still to come.
    fn is_busy(&self) -> bool;

    /// The next event, if one comes within about `wait`. An error ends a job, and stops the run.
    fn next_event(&mut self, wait: Duration) -> Result<Option<WorkerEvent>, Error>;
}
