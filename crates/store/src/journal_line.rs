//! Writes one line of a journal.

use agon_model::{Event, GameRecord, Round, Ruling};
use serde::Serialize;

use crate::unrated_game::UnratedGame;

/// The version of the journal format that this agon writes. It is stored under the key `format`.
pub(crate) const JOURNAL_VERSION: u32 = 1;

/// A line to append to a journal.
#[derive(Clone, Copy, Debug)]
pub enum JournalLine<'a> {
    /// The event: the first line, and again after each accepted change.
    Event(&'a Event),
    /// A finished game.
    Game(&'a GameRecord),
    /// An organiser's decision about earlier games.
    Ruling(&'a Ruling),
    /// The pairings of a round that was drawn.
    Round(&'a Round),
    /// An imported game that no table can count.
    Unrated(&'a UnratedGame),
}

impl JournalLine<'_> {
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
            Unrated(&'a UnratedGame),
        }
        let stored = match self {
            Self::Event(event) => Stored::Event { format: JOURNAL_VERSION, event },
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
