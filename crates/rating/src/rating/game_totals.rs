//! Sums the games by engine and by pairing.

use rustc_hash::FxHashMap;

use super::StartRating;
use crate::{EngineId, Results};

/// The starting rating of each engine that has one.
pub(super) type Starts<'a> = FxHashMap<EngineId, &'a StartRating>;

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

/// What is known of an engine's rating before the games: a normal distribution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prior {
    pub engine: usize,
    pub elo: f64,
    /// One over the variance, in log-odds.
    pub weight: f64,
}

/// An engine that played or has a starting rating, with its totals.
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
    /// The engines with starting ratings, in ascending order.
    pub priors: Vec<Prior>,
}

impl GameTotals {
    /// Unless `by_colour`, two engines have a single pairing, as if the earlier name always had
    /// White. That halves the work of a fit.
    pub fn new(results: &Results, by_colour: bool, starts: &Starts) -> Self {
        let mut sums = results.sums.clone();
        for game in results.rated() {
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
        engines.retain(|engine| engine.games > 0 || starts.contains_key(&engine.id));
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
        let priors = engines.iter().enumerate().filter_map(|(engine, totals)| {
            let start = starts.get(&totals.id)?;
            Some(Prior { engine, elo: start.elo, weight: start.weight() })
        });
        Self { priors: priors.collect(), engines, pairings, fixed: Vec::new() }
    }

    /// Prepares the starting ratings for a fit. An exact one is fixed. The others are measured from
    /// a further engine, the last, which is fixed at 0 and has no games and no row.
    pub fn fix_scale_of_priors(&mut self, starts: &Starts) {
        let Some(any) = self.priors.first().map(|prior| self.engines[prior.engine].id) else {
            return;
        };
        let mut priors = std::mem::take(&mut self.priors);
        priors.retain(|prior| !self.is_fixed(prior.engine));
        let exact = priors.extract_if(.., |it| starts[&self.engines[it.engine].id].is_exact());
        self.fixed.extend(exact.map(|prior| (prior.engine, prior.elo)));
        self.fixed.push((self.engines.len(), 0.0));
        self.fixed.sort_by_key(|&(engine, _)| engine);
        self.engines.push(EngineTotals { id: any, games: 0, points: 0.0 });
        self.priors = priors;
    }

    pub fn has_prior(&self, engine: usize) -> bool {
        self.priors.binary_search_by_key(&engine, |prior| prior.engine).is_ok()
    }

    pub fn is_fixed(&self, engine: usize) -> bool {
        self.fixed.binary_search_by_key(&engine, |&(fixed, _)| fixed).is_ok()
    }

    /// Each engine with a fixed or a starting rating, with the next such engine. Something is known
    /// of their gap, so they count as connected.
    pub fn fixed_neighbours(&self) -> impl Iterator<Item = (usize, usize)> {
        let fixed = self.fixed.iter().map(|&(engine, _)| engine);
        let known = fixed.chain(self.priors.iter().map(|prior| prior.engine));
        known.clone().zip(known.skip(1))
    }
}
