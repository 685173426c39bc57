//! Writes the games of a source, one at a time.

use std::io::{self, Write};

use agon_rules::{Family, GameName};

use super::{Sheet, ggf, jsonl, pgn, sgf};
use crate::{Error, Format, GameRecord, Games, Ledger, Tally, copies::Copies};

/// A format that agon writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The Smart Game Format.
    Sgf,
    /// The Generic Game Server's format.
    Ggf,
    /// Tags, then agon's own moves.
    Pgn,
    /// A JSON row a position.
    Jsonl,
}

impl Target {
    /// Whether the format can hold `game`.
    pub fn holds(self, game: GameName) -> bool {
        matches!(self, Self::Pgn | Self::Jsonl) || game.family() == Family::Amazons
    }

    pub(super) fn write(
        self,
        sheet: &Sheet,
        record: Option<&GameRecord>,
        to: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Sgf => sgf::write(sheet, to),
            Self::Ggf => ggf::write(sheet, to),
            Self::Pgn => pgn::write(sheet, to),
            Self::Jsonl => jsonl::write(sheet, record, to),
        }
    }
}

/// Writes the games that count in `ledgers`, and the unrated ones of an import among them.
/// A fault of a journal comes as an [`Error`] inside the I/O error.
pub fn export(ledgers: &[Ledger], target: Target, to: &mut dyn Write) -> io::Result<()> {
    let mut copies = Copies::among(ledgers.iter());
    for ledger in ledgers {
        let (event, mut games) = (ledger.event(), Games::of(ledger).map_err(io::Error::other)?);
        let damaged = |cause| io::Error::other(Error::in_file(ledger.path(), cause));
        let (tally, mut is_new) = (Tally::of(ledger), copies.is_new(ledger));
        let mut unrated = ledger.unrated.iter().peekable();
        for entry in tally.games.iter().map(Some).chain([None]) {
            let next = entry.map_or(u32::MAX, |entry| entry.key.pair);
            while let Some(place) = unrated.next_if(|place| place.number <= next) {
                let game = games.unrated(place).map_err(io::Error::other)?;
                target.write(&game.sheet(event.game).map_err(damaged)?, None, to)?;
            }
            let Some(entry) = entry else { break };
            if is_new(entry) {
                let record = games.get(entry).map_err(io::Error::other)?;
                let mut sheet = Sheet::of(&record, event.game).map_err(damaged)?;
                if event.format != Format::Imported {
                    sheet.event = Some(event.name.clone());
                }
                target.write(&sheet, Some(&record), to)?;
            }
        }
    }
    Ok(())
}
