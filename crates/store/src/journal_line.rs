//! Writes one line of a journal.

use agon_model::{
    Decision, Event, Format, GameId, GameRecord, NoStart, Openings, PlayerChange, Rename, Round,
    Ruling, Step,
};
use jiff::Timestamp;
use serde::Serialize;

use crate::unrated_game::UnratedGame;

/// The latest version of the journal format. Under the key `format`, a line states the earliest
/// version that has lines of its type, so an older agon can read a journal that needs nothing
/// newer.
pub(crate) const JOURNAL_VERSION: u32 = 2;

/// A line to append to a journal.
#[derive(Clone, Copy, Debug)]
pub enum JournalLine<'a> {
    /// The event: the first line, and again after each accepted change.
    Event(&'a Event),
    /// The event as another journal has it, with the time at which it was last changed there.
    CopiedEvent(&'a Event, Option<Timestamp>),
    /// The names of people who join a collection of games.
    Players(&'a [String]),
    /// A person's new name.
    Rename(&'a Rename),
    /// An engine that would not start.
    NoStart(&'a NoStart),
    /// The new and the changed versions of a league's player.
    Versions(&'a PlayerChange),
    /// The first game of a pair that a league has chosen.
    Pair(&'a GameId),
    /// A pair that a tuning run has chosen, with its values.
    Step(&'a Step),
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
    /// Writes the line. `has_event` says whether the journal has an event already.
    pub(crate) fn write(self, to: &mut Vec<u8>, has_event: bool) -> serde_json::Result<()> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename_all = "kebab-case")]
        enum Stored<'a> {
            Event {
                format: u32,
                #[serde(skip_serializing_if = "Option::is_none")]
                changed: Option<Timestamp>,
                #[serde(flatten)]
                event: &'a Event,
            },
            Players {
                format: u32,
                names: &'a [String],
            },
            Rename {
                format: u32,
                #[serde(flatten)]
                rename: &'a Rename,
            },
            NoStart {
                format: u32,
                #[serde(flatten)]
                no_start: &'a NoStart,
            },
            Versions {
                format: u32,
                #[serde(flatten)]
                change: &'a PlayerChange,
            },
            Pair {
                format: u32,
                #[serde(flatten)]
                first: &'a GameId,
            },
            Step {
                format: u32,
                #[serde(flatten)]
                step: &'a Step,
            },
            Game {
                id: String,
                #[serde(flatten)]
                game: &'a GameRecord,
            },
            Ruling {
                #[serde(skip_serializing_if = "Option::is_none")]
                format: Option<u32>,
                #[serde(flatten)]
                ruling: &'a Ruling,
            },
            Round(&'a Round),
            Unrated(&'a UnratedGame),
        }
        let stored = match self {
            Self::Event(event) => {
                let changed = has_event.then(Timestamp::now);
                Stored::Event { format: format_for(event), changed, event }
            }
            Self::CopiedEvent(event, changed) => {
                Stored::Event { format: format_for(event), changed, event }
            }
            Self::Players(names) => Stored::Players { format: 2, names },
            Self::Rename(rename) => Stored::Rename { format: 2, rename },
            Self::NoStart(no_start) => Stored::NoStart { format: 2, no_start },
            Self::Versions(change) => Stored::Versions { format: 2, change },
            Self::Pair(first) => Stored::Pair { format: 2, first },
            Self::Step(step) => Stored::Step { format: 2, step },
            Self::Game(game) => Stored::Game { id: game.id.to_string(), game },
            Self::Ruling(ruling) => Stored::Ruling { format: format_of_ruling(ruling), ruling },
            Self::Round(round) => Stored::Round(round),
            Self::Unrated(game) => Stored::Unrated(game),
        };
        serde_json::to_writer(&mut *to, &stored)?;
        to.push(b'\n');
        Ok(())
    }
}

/// The earliest version of the journal format that has all of the event's settings.
fn format_for(event: &Event) -> u32 {
    match (&event.format, &event.openings) {
        (Format::League { .. } | Format::Tune(_) | Format::SelfPlay, _) | (_, Openings::Fair) => 2,
        _ if event.has_default_limits || event.has_odd_games || event.has_people() => 2,
        _ if event.engines.iter().any(|entrant| entrant.rating.is_some()) => 2,
        _ => 1,
    }
}

/// The version of the journal format that a ruling needs, if it is not the first.
fn format_of_ruling(ruling: &Ruling) -> Option<u32> {
    use Decision::{Correct, Overrule, Undo};
    matches!(ruling.decision, Correct(_) | Undo { .. } | Overrule { score: Some(_), .. })
        .then_some(2)
}
