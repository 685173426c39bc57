//! The lines of a journal.

use std::{borrow::Cow, fmt};

use agon_rating::Outcome;
use agon_rules::Score;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Event, GameId, GameRecord, Reason, Round, as_text, interchange::Unrated};

/// The version of the journal's format that this agon writes.
const FORMAT: u32 = 1;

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

/// A line as it is read, with no more of a game than a ledger keeps.
pub(crate) enum Parsed<'a> {
    Event(Box<Event>),
    Game(GameHead<'a>),
    Ruling(Ruling),
    Round(Round),
    Unrated(Box<Unrated>),
}

#[derive(Deserialize)]
pub(crate) struct GameHead<'a> {
    #[serde(borrow)]
    pub white: Cow<'a, str>,
    #[serde(borrow)]
    pub black: Cow<'a, str>,
    #[serde(default)]
    pub round: u16,
    pub pair: u32,
    #[serde(with = "as_text::outcome")]
    pub result: Outcome,
    pub reason: Reason,
    #[serde(default, with = "as_text::score")]
    pub score: Option<Score>,
    pub started: Option<Timestamp>,
    #[serde(default)]
    pub seconds: [f32; 2],
    #[serde(borrow)]
    pub opening: Cow<'a, str>,
    #[serde(borrow)]
    pub moves: Cow<'a, str>,
}

/// Why a line cannot be read.
pub(crate) enum Unreadable {
    /// It is not whole JSON, as when a write was cut short.
    Torn(String),
    /// It is whole, but does not say what a line must.
    Wrong(String),
    /// A later agon wrote it.
    Newer(u32),
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        if error.is_data() { Self::Wrong(cause) } else { Self::Torn(cause) }
    }
}

impl<'a> Parsed<'a> {
    pub fn from_json(line: &'a [u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Tag {
            r#type: String,
            format: Option<u32>,
        }
        // Nearly every line is a game: do not read those twice.
        if line.starts_with(br#"{"type":"game","#) {
            return Ok(Self::Game(serde_json::from_slice(line)?));
        }
        let tag: Tag = serde_json::from_slice(line)?;
        match (tag.r#type.as_str(), tag.format) {
            (_, Some(format)) if format > FORMAT => Err(Unreadable::Newer(format)),
            ("event", _) => Ok(Self::Event(serde_json::from_slice(line)?)),
            ("game", _) => Ok(Self::Game(serde_json::from_slice(line)?)),
            ("ruling", _) => Ok(Self::Ruling(serde_json::from_slice(line)?)),
            ("round", _) => Ok(Self::Round(serde_json::from_slice(line)?)),
            ("unrated", _) => Ok(Self::Unrated(serde_json::from_slice(line)?)),
            (other, _) => Err(Unreadable::Wrong(format!("unknown type `{other}`"))),
        }
    }
}
