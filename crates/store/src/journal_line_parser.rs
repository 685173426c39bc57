//! Parses one line of a journal.

use std::sync::LazyLock;

use agon_model::{Event, GameId, NoStart, PlayerChange, Problem, Rename, Round, Ruling, Step};
use agon_tournament::{GameOutline, JournalIndex, UnratedPlace};
use jiff::Timestamp;
use memchr::memmem::Finder;
use serde::{Deserialize, de::IgnoredAny};

use crate::{journal_line::JOURNAL_VERSION, unrated_game::UnratedGame};

/// The prefix of every game line that agon writes.
const GAME_LINE_PREFIX: &[u8] = br#"{"type":"game","#;

/// A parsed journal line. For a game, it holds only the fields that the index needs.
pub(crate) enum ParsedLine<'a> {
    Event(Box<Event>, Option<Timestamp>),
    Players(Vec<String>),
    Rename(Rename),
    NoStart(NoStart),
    Versions(PlayerChange),
    Pair(GameId),
    Step(Step),
    Game(GameOutline<'a>),
    Ruling(Ruling),
    Round(Round),
    Unrated(Box<UnratedGame>),
}

/// Why a line cannot be read.
pub(crate) enum Unreadable {
    /// The line is incomplete JSON, as when a write was cut short.
    Torn(String),
    /// The line was written in full, but is not a valid journal line.
    Invalid(String),
    /// A newer agon wrote the line. The value is the journal version that the line states.
    Newer(u32),
}

impl<'a> ParsedLine<'a> {
    pub fn from_json(line: &'a [u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Tag {
            r#type: String,
            format: Option<u32>,
            changed: Option<Timestamp>,
        }
        #[derive(Deserialize)]
        struct Players {
            names: Vec<String>,
        }
        // Nearly every line is a game. Recognising a game by its prefix avoids parsing the line
        // twice: once for its type, and once for its contents.
        if line.starts_with(GAME_LINE_PREFIX) {
            return read(line).map(Self::Game);
        }
        let tag: Tag = read(line)?;
        match (tag.r#type.as_str(), tag.format) {
            (_, Some(version)) if version > JOURNAL_VERSION => Err(Unreadable::Newer(version)),
            ("event", _) => read(line).map(|event| Self::Event(event, tag.changed)),
            ("players", _) => read(line).map(|Players { names }| Self::Players(names)),
            ("rename", _) => read(line).map(Self::Rename),
            ("no-start", _) => read(line).map(Self::NoStart),
            ("versions", _) => read(line).map(Self::Versions),
            ("pair", _) => read(line).map(Self::Pair),
            ("step", _) => read(line).map(Self::Step),
            ("game", _) => read(line).map(Self::Game),
            ("ruling", _) => read(line).map(Self::Ruling),
            ("round", _) => read(line).map(Self::Round),
            ("unrated", _) => read(line).map(Self::Unrated),
            (other, _) => Err(Unreadable::Invalid(format!("unknown type `{other}`"))),
        }
    }

    /// Adds what the line says to `index`. `offset` is where the line begins in the journal.
    pub fn add_to(self, index: &mut JournalIndex, offset: u64) -> Result<(), Problem> {
        match self {
            Self::Event(event, changed) => index.set_event(*event, changed)?,
            _ if !index.has_event() => {
                let cause = "the event's line, which comes first, is missing";
                return Err(Problem::new(cause, "restore the file from a copy"));
            }
            Self::Game(game) => index.add_game(&game, offset)?,
            Self::Players(names) => index.add_people(names)?,
            Self::Rename(rename) => index.rename(&rename)?,
            Self::NoStart(no_start) => index.add_no_start(no_start),
            Self::Versions(change) => index.change_player(change)?,
            Self::Pair(first) => index.add_chosen_pair(&first)?,
            Self::Step(step) => index.add_step(step),
            Self::Round(round) => index.add_round(round),
            Self::Ruling(ruling) => index.add_ruling(ruling),
            Self::Unrated(game) => {
                index.unrated.push(UnratedPlace { number: game.number(), offset })
            }
        }
        Ok(())
    }
}

fn read<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, Unreadable> {
    serde_json::from_slice(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        // A write that was cut short leaves the start of a line, perhaps followed by zero bytes.
        let first = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>().next();
        let is_cut = match first {
            Some(Ok(_)) => false,
            Some(Err(flaw)) => flaw.is_eof() || !line.ends_with(b"}"),
            None => true,
        };
        if is_cut || line.contains(&0) {
            Unreadable::Torn(cause)
        } else {
            Unreadable::Invalid(cause)
        }
    })
}

/// The line without a byte order mark or surrounding spaces, which an editor may have added.
pub(crate) fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii()
}

/// Like [`content`], but drops the time and the report of each turn from a game's line. No
/// table needs those fields, and they take most of the time to parse. The line is changed in place:
/// a closing brace is written where those fields began.
pub(crate) fn outline(line: &mut [u8]) -> &[u8] {
    static TIMES: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#","micros":["#));
    let is_plain = |rest: &[u8]| {
        let fits = |byte: &u8| matches!(byte, b'"' | b','..=b'-' | b'0'..=b':' | b'['..=b'}');
        rest.ends_with(b"]}\n")
            && rest[..rest.len() - 1].iter().fold(true, |all, byte| all & fits(byte))
    };
    match TIMES.find(line).filter(|&at| line.starts_with(GAME_LINE_PREFIX) && is_plain(&line[at..]))
    {
        Some(at) => {
            line[at] = b'}';
            &line[..=at]
        }
        None => content(line),
    }
}
