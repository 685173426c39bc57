//! The notices that a run sends to its caller while it plays, and the ways in which a run can end.

use std::path::PathBuf;

use agon_model::GameRecord;
use agon_tournament::{JournalIndex, format::view::Status};

use super::estimate::Estimate;

/// A callback that receives each [`Notice`], with the current index of the journal.
pub type Listener<'a> = &'a mut dyn FnMut(Notice, &JournalIndex);

/// Something that happened during a run.
#[derive(Debug)]
pub enum Notice<'a> {
    /// A game has finished, and has been added to the journal.
    Game {
        /// The game.
        game: &'a GameRecord,
        /// The path of the game's log, if it has one.
        log: Option<PathBuf>,
        /// The event's status after this game, such as the progress of an SPRT. Not every format
        /// has one.
        status: Option<Status>,
    },
    /// An engine would not start, and plays no more games in this run.
    LeftOut {
        /// The engine.
        name: &'a str,
        /// The reason, as a phrase that follows the engine's name.
        why: String,
        /// The path of the log of the engine's last failed start.
        log: PathBuf,
    },
    /// A message about the machines that play, or about a league's entries.
    Message(Message),
    /// A watched league has nothing more to play, until an entry changes.
    Waiting,
    /// A watched league has more to play.
    Resumed(Estimate),
    /// Nothing has happened for a short while. The caller can use this notice to redraw its
    /// progress.
    Idle,
}

/// A sentence for the user.
#[derive(Debug)]
pub enum Message {
    /// Information that needs no action.
    Note(String),
    /// A problem that the user should look into.
    Warning(String),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunEnd {
    /// Every game of the event or of this run's shard has been played, or the next ones wait for
    /// people's results.
    Complete,
    /// The named engines would not start. The other engines have played all the games that were due
    /// among them.
    Without(Vec<String>),
    /// A signal stopped the run.
    Interrupted,
}
