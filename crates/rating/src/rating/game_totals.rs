//! Sums the games by engine and by pairing.

use rustc_hash::FxHashMap;

use crate::{EngineId, Results};

/// The totals of all games that one engine played as White against one opponent. `white` and
/// `black` are indices into `GameTotals::engines`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pairing {
    pub white: usize,
    pub black: usize,
    pub games: f64,
    /// White's points.
    pub points: f64,
}

/// An engine that played, with its totals.
pub(super) struct EngineTotals {
    pub id: EngineId,
    pub games: u32,
    pub points: f64,
}

/// The totals of all games.
///
/// The engines are sorted by name and the pairings by engine, so that the ratings are exactly the
/// same for any order of the games.
pub(super) struct GameTotals {
    pub engines: Vec<EngineTotals>,
    pub pairings: Vec<Pairing>,
    /// The engines whose ratings are fixed, in ascending order, each with its rating in Elo.
    pub fixed: Vec<(usize, f64)>,
}

impl GameTotals {
    /// Unless `by_colour`, two engines have a single pairing, as if the earlier name always had
    /// White. That halves the work of a fit.
    pub fn new(results: &Results, by_colour: bool) -> Self {
        let mut sums = FxHashMap::<_, (u32, f64)>::default();
        for game in results.counted() {
            let (mut key, mut won) = ((game.white(), game.black()), game.outcome().white_points());
            if !by_colour && key.0 > key.1 {
                (key, won) = ((key.1, key.0), 1.0 - won);
            }
            let (games, points) = sums.entry(key).or_default();
            *games += 1;
            *points += won;
        }

        let mut engines: Vec<_> =
            results.engines().map(|id| EngineTotals { id, games: 0, points: 0.0 }).collect();
        for (&(white, black), &(games, points)) in &sums {
            for (id, points) in [(white, points), (black, f64::from(games) - points)] {
                engines[id.index()].games += games;
                engines[id.index()].points += points;
            }
        }
        let mut sorted_index = vec![0; engines.len()];
        engines.retain(|engine| engine.games > 0);
        engines.sort_by_key(|engine| results.name(engine.id));
        for (index, engine) in engines.iter().enumerate() {
            sorted_index[engine.id.index()] = index;
        }

        let mut pairings: Vec<_> = (sums.into_iter())
            .map(|((white, black), (games, points))| {
                let (white, black) = (sorted_index[white.index()], sorted_index[black.index()]);
                let games = f64::from(games);
                if by_colour || white < black {
                    Pairing { white, black, games, points }
                } else {
                    Pairing { white: black, black: white, games, points: games - points }
                }
            })
            .collect();
        pairings.sort_unstable_by_key(|pairing| (pairing.white, pairing.black));
        Self { engines, pairings, fixed: Vec::new() }
    }

    pub fn is_fixed(&self, engine: usize) -> bool {
        self.fixed.binary_search_by_key(&engine, |&(fixed, _)| fixed).is_ok()
    }

    /// Each fixed engine with the next one. Their gap is known, so they count as connected.
    pub fn fixed_neighbours(&self) -> impl Iterator<Item = (usize, usize)> {
        self.fixed.windows(2).map(|two| (two[0].0, two[1].0))
    }
}
