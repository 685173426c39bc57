//! Sums the games by engine and by pairing, and finds the groups of engines that games connect.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::{EngineId, Results};

/// The totals of all games with one engine as White and another as Black.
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
/// Engines are numbered in name order and the pairings are sorted, so that the ratings are the same
/// to the last bit for any order of the games.
pub(super) struct GameTotals {
    pub engines: Vec<EngineTotals>,
    pub pairings: Vec<Pairing>,
}

impl GameTotals {
    pub fn new(results: &Results) -> Self {
        let mut sums = FxHashMap::<_, (u32, f64)>::default();
        for game in results.counted() {
            let (games, points) = sums.entry((game.white(), game.black())).or_default();
            *games += 1;
            *points += game.outcome().white_points();
        }

        let mut engines: Vec<_> =
            results.engines().map(|id| EngineTotals { id, games: 0, points: 0.0 }).collect();
        for (&(white, black), &(games, points)) in &sums {
            for (id, points) in [(white, points), (black, f64::from(games) - points)] {
                engines[id.index()].games += games;
                engines[id.index()].points += points;
            }
        }
        let mut numbers = vec![0; engines.len()];
        engines.retain(|engine| engine.games > 0);
        engines.sort_by_key(|engine| results.name(engine.id));
        for (number, engine) in engines.iter().enumerate() {
            numbers[engine.id.index()] = number;
        }

        let mut pairings: Vec<_> = (sums.into_iter())
            .map(|((white, black), (games, points))| Pairing {
                white: numbers[white.index()],
                black: numbers[black.index()],
                games: games.into(),
                points,
            })
            .collect();
        pairings.sort_unstable_by_key(|pairing| (pairing.white, pairing.black));
        Self { engines, pairings }
    }

    /// The groups of engines that games connect. They are sorted by most engines, then by most
    /// games, and then by name.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut sets = UnionFind::new(self.engines.len());
        for pairing in &self.pairings {
            sets.union(pairing.white, pairing.black);
        }
        let mut groups = vec![Vec::new(); self.engines.len()];
        for (engine, label) in sets.into_labeling().into_iter().enumerate() {
            groups[label].push(engine);
        }
        groups.retain(|group| !group.is_empty());
        groups.sort_by_cached_key(|group| {
            let games: u64 = group.iter().map(|&p| u64::from(self.engines[p].games)).sum();
            (Reverse(group.len()), Reverse(games), group[0])
        });
        groups
    }
}
