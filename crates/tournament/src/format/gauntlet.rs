//! The gauntlet: every hero meets every engine that is not a hero.

use agon_model::{Event, Problem};

use super::interface::{FormatRules, FormatState, Properties, Unsuitable};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::{Schedule, pairs_of},
};

pub struct Gauntlet;

impl FormatRules for Gauntlet {
    fn properties(&self) -> Properties {
        let usual = Properties::named("gauntlet");
        Properties { has_independent_games: true, can_be_sharded: true, ..usual }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        let heroes = event.field().filter(|entrant| entrant.hero).count() as u64;
        match heroes * (event.field().count() as u64 - heroes) {
            0 => Err(Unsuitable {
                key: "format",
                problem: Problem::new(
                    "a gauntlet is heroes against the rest",
                    "give some engines, not all, hero = true",
                ),
            }),
            pairings => Ok(pairings),
        }
    }

    fn state(&self, index: &JournalIndex, _: &[&GameSummary]) -> Box<dyn FormatState> {
        let heroes = index.event().field().filter(|entrant| entrant.hero);
        Box::new(GauntletState {
            schedule: Schedule::of(index),
            heroes: heroes.filter_map(|hero| index.player(&hero.name)).collect(),
            pairs: index.event().pairs,
        })
    }
}

struct GauntletState {
    schedule: Schedule,
    heroes: Vec<PlayerId>,
    pairs: u32,
}

impl FormatState for GauntletState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        let meet = |[a, b]: &[PlayerId; 2]| self.heroes.contains(a) != self.heroes.contains(b);
        Box::new(pairs_of(0, self.schedule.pairings().filter(meet).collect(), self.pairs))
    }
}
