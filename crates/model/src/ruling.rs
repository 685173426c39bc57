//! An organiser's rulings on games that were played.

use std::fmt;

use agon_rating::Outcome;
use agon_rules::Score;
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

    /// The game that this ruling voids or overrules. Returns `None` for any other ruling.
    pub fn amended(&self) -> Option<&GameId> {
        match &self.decision {
            Decision::Void(game) | Decision::Overrule { game, .. } => Some(game),
            _ => None,
        }
    }

    /// Whether this ruling sets games aside, so that others take their places.
    pub fn sets_aside(&self) -> bool {
        use Decision::{Correct, Replay, ReplayEngine};
        matches!(self.decision, ReplayEngine(_) | Replay(_) | Correct(_))
    }

    /// Whether this ruling changes the game `id`, and none of `all` takes that back.
    pub fn holds_for(&self, id: &GameId, all: &[&Self]) -> bool {
        let undoes = |other: &&Self| match &other.decision {
            Decision::Undo { game, made } => game == id && *made == self.at,
            _ => false,
        };
        self.concerns(id) && !all.iter().any(undoes)
    }

    /// Whether this ruling changes the game `id`.
    pub fn concerns(&self, id: &GameId) -> bool {
        match &self.decision {
            Decision::ReplayEngine(name) => id.names().contains(&name.as_str()),
            Decision::Replay(game)
            | Decision::Correct(game)
            | Decision::Void(game)
            | Decision::Overrule { game, .. } => game == id,
            Decision::Undo { .. } => false,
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
    /// The game's result was typed wrongly. It is set aside, and the right one follows.
    Correct(GameId),
    /// The game counts in no table, and is not played again.
    Void(GameId),
    /// The game's result is replaced.
    Overrule {
        /// The game.
        game: GameId,
        /// The result that counts.
        #[serde(with = "as_text::outcome")]
        result: Outcome,
        /// White's margin.
        #[serde(default, with = "as_text::score", skip_serializing_if = "Option::is_none")]
        score: Option<Score>,
    },
    /// The latest ruling on a game is taken back, so that the game is as it was before.
    Undo {
        /// The game.
        game: GameId,
        /// When that ruling was made. It tells the ruling from others in a merged journal.
        made: Timestamp,
    },
}

impl Decision {
    /// The game that it concerns, unless it concerns all those of an engine.
    pub fn game_mut(&mut self) -> Option<&mut GameId> {
        match self {
            Self::ReplayEngine(_) => None,
            Self::Replay(game)
            | Self::Correct(game)
            | Self::Void(game)
            | Self::Overrule { game, .. }
            | Self::Undo { game, .. } => Some(game),
        }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.decision {
            Decision::ReplayEngine(name) => write!(f, "the games of {name} are replayed")?,
            Decision::Replay(game) => write!(f, "{game} is replayed")?,
            Decision::Void(game) => write!(f, "{game} is void")?,
            Decision::Correct(game) => write!(f, "{game} is corrected")?,
            Decision::Overrule { game, result, score } => {
                write!(f, "{game} is scored {result}")?;
                score.map_or(Ok(()), |score| write!(f, " by {}", score.as_f64().abs()))?;
            }
            Decision::Undo { game, .. } => write!(f, "a ruling on {game} is taken back")?,
        }
        if self.note.is_empty() { Ok(()) } else { write!(f, ": {}", self.note) }
    }
}
