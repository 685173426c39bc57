//! What a run tells its caller, while it plays and when it ends.

use std::path::PathBuf;

use agon_model::GameRecord;
use agon_tournament::{JournalIndex, format::view::Status};

/// Receives each [`Notice`], with the journal as it then stands.
pub type Listener<'a> = &'a mut dyn FnMut(Notice, &JournalIndex);

/// What a run tells as it goes.
#[derive(Debug)]
pub enum Notice<'a> {
    /// A game is in the journal.
    Game {
        /// The game.
        game: &'a GameRecord,
        /// Its log, if it has one.
        log: Option<PathBuf>,
        /// The event's state after it, if the format has one to show.
        status: Option<Status>,
    },
    /// An engine plays no more in this run.
    LeftOut {
        /// The engine.
        name: &'a str,
        /// The reason, as a phrase that follows the engine's name.
        why: String,
        /// The log of its last start.
        log: PathBuf,
    },
    /// A message about the machines that play.
    Message(Message),
    /// A moment has passed with nothing to tell.
    Idle,
}

/// A sentence for the user.
#[derive(Debug)]
pub enum Message {
    /// All is well.
    Note(String),
    /// Something needs a look.
    Warning(String),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunEnd {
    /// Every game is played, or every one of the shard.
    Complete,
    /// Every game is played, except those that need these engines, which would not start.
    Without(Vec<String>),
    /// A signal stopped it.
    Interrupted,
}
