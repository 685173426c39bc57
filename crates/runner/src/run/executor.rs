//! The interface between the dispatcher and whatever plays the games.

use std::time::Duration;

use agon_model::{Error, Event, GameRecord, NoStartCause, OptionValues};
use agon_store::log_files::Log;
use agon_tournament::{GameKey, PlayerId};

use super::notice::Message;

/// A piece of work for an [`Executor`].
#[derive(Clone, Debug)]
pub enum Job {
    /// Start an engine once before any game, to find out early whether it can play this event.
    Try(PlayerId),
    /// Play the missing games of one pair, with these values of the event's tuned options.
    Play(Vec<GameKey>, Option<OptionValues>),
}

/// What an [`Executor`] reports.
pub enum WorkerEvent {
    /// A finished game, and its log if it gets one.
    Game(Box<GameRecord>, Option<Log>),
    /// An engine would not start, and plays no more in this run.
    LeftOut {
        /// The engine.
        player: PlayerId,
        /// The step at which it failed.
        cause: NoStartCause,
        /// The reason, as a phrase that follows the engine's name.
        why: String,
        /// The text for the log file of the engine's last failed start.
        log: String,
    },
    /// A job has ended. Its games may be unplayed, if the run was stopped or an engine was left
    /// out.
    Done(Job),
    /// Something to tell the user.
    Message(Message),
}

/// Plays jobs, on local threads or on remote workers.
pub trait Executor {
    /// Takes as many of `jobs` as it has room for.
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>);

    /// Whether one more pair could begin at once.
    fn has_free_slot(&self) -> bool;

    /// Whether some machine has both of these engines.
    fn can_play(&self, _players: [PlayerId; 2]) -> bool {
        true
    }

    /// Whether [`Executor::can_play`] may ever refuse a pair.
    fn may_lack_engines(&self) -> bool {
        false
    }

    /// Called when the event has got new versions during the run.
    fn set_event(&mut self, _event: &Event) {}

    /// Drops the jobs that can still be cancelled. A job that has begun may still finish and report
    /// its games.
    fn cancel(&mut self);

    /// Drops the jobs that have not begun. The others are still waited for.
    fn finish(&mut self) {
        self.cancel();
    }

    /// Whether more events are expected from [`Executor::next_event`].
    fn is_busy(&self) -> bool;

    /// Waits up to about `wait` for the next event. An error means that the run must stop.
    fn next_event(&mut self, wait: Duration) -> Result<Option<WorkerEvent>, Error>;
}
