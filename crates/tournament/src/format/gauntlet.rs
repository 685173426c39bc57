//! The gauntlet: every hero meets every engine that is not a hero.

use agon_model::{Event, Problem, units::listed};

use super::{
    interface::{FormatRules, FormatState, Properties, Unsuitable},
    view::FormatView,
};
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

    fn state(&self, index: &JournalIndex, games: &[&GameSummary]) -> Box<dyn FormatState> {
        let heroes = index.event().field().filter(|entrant| entrant.hero);
        let heroes = Vec::from_iter(heroes.filter_map(|hero| index.player(&hero.name)));
        let mut totals = vec![(0.0, 0); index.player_count()];
        for game in games.iter().filter(|game| !game.void) {
            let white = game.result.white_points();
            for (player, points) in game.key.players.into_iter().zip([white, 1.0 - white]) {
                let (sum, count) = totals[player.index()];
                totals[player.index()] = (sum + points, count + 1);
            }
        }
        Box::new(GauntletState {
            totals: heroes.iter().map(|hero| totals[hero.index()]).collect(),
            schedule: Schedule::of(index),
            heroes,
            pairs: index.event().pairs,
        })
    }
}

struct GauntletState {
    schedule: Schedule,
    heroes: Vec<PlayerId>,
    /// Each hero's points and games.
    totals: Vec<(f64, u32)>,
    pairs: u32,
}

impl FormatState for GauntletState {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        let meet = |[a, b]: &[PlayerId; 2]| self.heroes.contains(a) != self.heroes.contains(b);
        Box::new(pairs_of(0, self.schedule.pairings().filter(meet).collect(), self.pairs))
    }

    /// A hero plays more games than the others, so first place on points means little.
    fn view(&self, index: &JournalIndex) -> FormatView {
        let shares = self.heroes.iter().zip(&self.totals).map(|(&hero, (points, games))| {
            format!("{} took {points} of {games}", index.name(hero))
        });
        FormatView { result: Some(listed(shares, self.heroes.len())), ..FormatView::default() }
    }
}
