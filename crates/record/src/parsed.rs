//! Reads one line of a journal.

use std::{borrow::Cow, sync::LazyLock};

use agon_rating::Outcome;
use agon_rules::Score;
use jiff::Timestamp;
use memchr::memmem::Finder;
use serde::{Deserialize, de::IgnoredAny};

use crate::{Event, Reason, Round, Ruling, as_text, interchange::Unrated, line::FORMAT};

/// How agon begins a game's line.
const GAME: &[u8] = br#"{"type":"game","#;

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

impl<'a> Parsed<'a> {
    pub fn from_json(line: &'a [u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Tag {
            r#type: String,
            format: Option<u32>,
        }
        // Nearly every line is a game: do not read those twice.
        if line.starts_with(GAME) {
            return read(line).map(Self::Game);
        }
        let tag: Tag = read(line)?;
        match (tag.r#type.as_str(), tag.format) {
            (_, Some(format)) if format > FORMAT => Err(Unreadable::Newer(format)),
            ("event", _) => read(line).map(Self::Event),
            ("game", _) => read(line).map(Self::Game),
            ("ruling", _) => read(line).map(Self::Ruling),
            ("round", _) => read(line).map(Self::Round),
            ("unrated", _) => read(line).map(Self::Unrated),
            (other, _) => Err(Unreadable::Wrong(format!("unknown type `{other}`"))),
        }
    }
}

fn read<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, Unreadable> {
    serde_json::from_slice(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        // A cut leaves the start of a line, perhaps with zeros after it, and nothing else.
        let first = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>().next();
        let is_cut = match first {
            Some(Ok(_)) => false,
            Some(Err(flaw)) => flaw.is_eof() || !line.ends_with(b"}"),
            None => true,
        };
        if is_cut || line.contains(&0) { Unreadable::Torn(cause) } else { Unreadable::Wrong(cause) }
    })
}

/// A line without what an editor may have put around it.
pub(crate) fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii()
}

/// Like [`content`], but ends a game's line, in place, before its times and evaluations. They are
/// half of its bytes and most of the work of reading it, and no table needs them.
pub(crate) fn outline(line: &mut [u8]) -> &[u8] {
    static TIMES: LazyLock<Finder> = LazyLock::new(|| Finder::new(br#","micros":["#));
    let is_plain = |rest: &[u8]| {
        let fits = |byte: &u8| matches!(byte, b'"' | b','..=b'-' | b'0'..=b':' | b'['..=b'}');
        rest.ends_with(b"]}\n")
            && rest[..rest.len() - 1].iter().fold(true, |all, byte| all & fits(byte))
    };
    match TIMES.find(line).filter(|&at| line.starts_with(GAME) && is_plain(&line[at..])) {
        Some(at) => {
            line[at] = b'}';
            &line[..=at]
        }
        None => content(line),
    }
}
