//! Games that were played elsewhere. A game's pair number is its place in the order of import.

use std::iter;

use agon_model::Event;

use super::interface::{FormatRules, FormatState, Properties, Unsuitable};
use crate::{game_key::GameKey, game_summary::GameSummary, journal_index::JournalIndex};

pub struct Imported;

impl FormatRules for Imported {
    fn properties(&self) -> Properties {
        Properties { is_collection: true, ..Properties::named("imported") }
    }

    fn count_pairings(&self, _: &Event) -> Result<u64, Unsuitable> {
        Ok(0)
    }

    fn state(&self, _: &JournalIndex, _: &[&GameSummary]) -> Box<dyn FormatState> {
        Box::new(Self)
    }
}

impl FormatState for Imported {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        Box::new(iter::empty())
    }
}
