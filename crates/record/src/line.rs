//! The lines of a journal.

use std::fmt;

use agon_rating::Outcome;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Event, GameId, GameRecord, Round, as_text, interchange::Unrated};

/// The version of the journal's format that this agon writes.
pub(crate) const FORMAT: u32 = 1;

/// A line to append to a journal.
#[derive(Clone, Copy, Debug)]
pub enum Line<'a> {
    /// The event: the first line, and again after each accepted change.
    Event(&'a Event),
    /// A finished game.
    Game(&'a GameRecord),
    /// An organiser's decision about earlier games.
    Ruling(&'a Ruling),
    /// The draw of a Swiss round.
    Round(&'a Round),
    /// An imported game that no table can count.
    Unrated(&'a Unrated),
}

impl Line<'_> {
    pub(crate) fn write(self, to: &mut Vec<u8>) -> serde_json::Result<()> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename_all = "lowercase")]
        enum Stored<'a> {
            Event {
                format: u32,
                #[serde(flatten)]
                event: &'a Event,
            },
            Game {
                id: String,
                #[serde(flatten)]
                game: &'a GameRecord,
            },
            Ruling(&'a Ruling),
            Round(&'a Round),
            Unrated(&'a Unrated),
        }
        let stored = match self {
            Self::Event(event) => Stored::Event { format: FORMAT, event },
            Self::Game(game) => Stored::Game { id: game.id.to_string(), game },
            Self::Ruling(ruling) => Stored::Ruling(ruling),
            Self::Round(round) => Stored::Round(round),
            Self::Unrated(game) => Stored::Unrated(game),
        };
        serde_json::to_writer(&mut *to, &stored)?;
        to.push(b'\n');
        Ok(())
    }
}

/// An organiser's decision. It erases nothing: the games that it concerns stay in the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    /// What was decided.
    #[serde(flatten)]
    pub decision: Decision,
    /// Why, in the organiser's words.
    pub note: String,
    /// When.
    pub at: Timestamp,
}

impl Ruling {
    /// A ruling made now.
    pub fn now(decision: Decision, note: String) -> Self {
        Self { decision, note, at: Timestamp::now() }
    }

    /// The game that it changes and keeps.
    pub fn amended(&self) -> Option<&GameId> {
        match &self.decision {
            Decision::Void(game) | Decision::Overrule { game, .. } => Some(game),
            Decision::Replay(_) | Decision::ReplayEngine(_) => None,
        }
    }

    /// Whether it acts on the game `id`.
    pub fn concerns(&self, id: &GameId) -> bool {
        match &self.decision {
            Decision::ReplayEngine(name) => id.names().contains(&name.as_str()),
            Decision::Replay(game) | Decision::Void(game) | Decision::Overrule { game, .. } => {
                game == id
            }
        }
    }
}

/// What a [`Ruling`] does to the games before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// All games of the named engine are set aside, to be played again.
    ReplayEngine(String),
    /// The game is set aside, to be played again.
    Replay(GameId),
    /// The game counts in no table, and is not played again.
    Void(GameId),
    /// The game has another result.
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
