//! The round robin: every engine meets every other.

use agon_model::Event;

use super::interface::{FormatRules, FormatState, Properties, Unsuitable};
use crate::{
    game_key::GameKey,
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::{Schedule, pairs_of},
};

pub struct RoundRobin;

impl FormatRules for RoundRobin {
    fn properties(&self) -> Properties {
        let usual = Properties::named("round-robin");
        Properties { has_independent_games: true, can_be_sharded: true, ..usual }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        let engines = event.field().count() as u64;
        Ok(engines * engines.saturating_sub(1) / 2)
    }

    fn state(&self, index: &JournalIndex, _: &[&GameSummary]) -> Box<dyn FormatState> {
        Box::new(RoundRobinState { schedule: Schedule::of(index), pairs: index.event().pairs })
    }
}

struct RoundRobinState {
    schedule: Schedule,
    pairs: u32,
}

impl FormatState for RoundRobinState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        Box::new(pairs_of(0, self.schedule.pairings().collect(), self.pairs))
    }
}
