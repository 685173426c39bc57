//! An organiser's rulings on games that were played.

use std::fmt;

use agon_rating::Outcome;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{as_text, game_id::GameId};

/// An organiser's decision. It erases nothing: the games that it concerns stay in the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    /// What was decided.
    #[serde(flatten)]
    pub decision: Decision,
    /// Why, in the organiser's words.
    pub note: String,
    /// When the ruling was made.
    pub at: Timestamp,
}

impl Ruling {
    /// A ruling made now.
    pub fn now(decision: Decision, note: String) -> Self {
        Self { decision, note, at: Timestamp::now() }
    }

    /// The game that this ruling voids or overrules. Returns `None` for a ruling that orders a
    /// replay.
    pub fn amended(&self) -> Option<&GameId> {
        match &self.decision {
            Decision::Void(game) | Decision::Overrule { game, .. } => Some(game),
            Decision::Replay(_) | Decision::ReplayEngine(_) => None,
        }
    }

    /// Whether this ruling applies to the game `id`.
    pub fn concerns(&self, id: &GameId) -> bool {
        match &self.decision {
            Decision::ReplayEngine(name) => id.names().contains(&name.as_str()),
            Decision::Replay(game) | Decision::Void(game) | Decision::Overrule { game, .. } => {
                game == id
            }
        }
    }
}

/// What a [`Ruling`] does. It affects only games that come before it in the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// All games of the named engine are set aside, to be played again.
    ReplayEngine(String),
    /// The game is set aside, to be played again.
    Replay(GameId),
    /// The game counts in no table, and is not played again.
    Void(GameId),
    /// The game's result is replaced.
    Overrule {
        /// The game.
        game: GameId,
        /// The result that counts.
        #[serde(with = "as_text::outcome")]
        result: Outcome,
    },
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.decision {
            Decision::ReplayEngine(name) => write!(f, "the games of {name} are replayed")?,
            Decision::Replay(game) => write!(f, "{game} is replayed")?,
            Decision::Void(game) => write!(f, "{game} is void")?,
            Decision::Overrule { game, result } => write!(f, "{game} is scored {result}")?,
        }
        if self.note.is_empty() { Ok(()) } else { write!(f, ": {}", self.note) }
    }
}
