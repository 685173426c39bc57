use agon_rating::Outcome;
use agon_rules::GameName;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Sheet, Verdict};
use crate::{GameId, GameRecord, Reason};

/// An imported game that no table can count: it has no result, or a player meets itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unrated {
    #[serde(flatten)]
    id: GameId,
    verdict: Option<Verdict>,
    started: Option<Timestamp>,
    date: Option<String>,
    event: Option<String>,
    opening: String,
    moves: String,
}

/// Where an [`Unrated`] game is in its journal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub number: u32,
    pub offset: u64,
}

impl Unrated {
    pub(super) fn new(id: GameId, sheet: &Sheet) -> Self {
        let Sheet { verdict, started, date, event, opening, moves, .. } = sheet.clone();
        let moves = moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        Self { id, verdict, started, date, event, opening: opening.to_string(), moves }
    }

    pub(crate) fn number(&self) -> u32 {
        self.id.pair
    }

    pub(super) fn sheet(self, game: GameName) -> Result<Sheet, String> {
        let Self { id, verdict, started, date, event, opening, moves } = self;
        // A record knows how to replay itself. Its result is dropped again.
        let blank = GameRecord::new(id, &game.start(), &[], Outcome::Draw, Reason::Reported);
        let record = GameRecord { started, date, event, opening, moves, ..blank };
        Ok(Sheet { verdict, ..Sheet::of(&record, game)? })
    }
}
