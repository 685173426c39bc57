//! The games summed by pairing.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::{EngineId, Results};

/// All games with one engine as White and another as Black.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pairing {
    pub white: usize,
    pub black: usize,
    pub games: f64,
    /// White's.
    pub points: f64,
}

/// An engine that played, with its totals.
pub(super) struct Player {
    pub id: EngineId,
    pub games: u32,
    pub points: f64,
}

/// Players are numbered by name and pairings sorted, so that whatever is computed from a field
/// is the same to the last bit for any order of the games.
pub(super) struct Field {
    pub players: Vec<Player>,
    pub pairings: Vec<Pairing>,
}

impl Field {
    pub fn new(results: &Results) -> Self {
        let mut sums = FxHashMap::<_, (u32, f64)>::default();
        for game in results.counted() {
            let (games, points) = sums.entry((game.white(), game.black())).or_default();
            *games += 1;
            *points += game.outcome().white_points();
        }

        let mut players: Vec<_> =
            results.engines().map(|id| Player { id, games: 0, points: 0.0 }).collect();
        for (&(white, black), &(games, points)) in &sums {
            for (id, points) in [(white, points), (black, f64::from(games) - points)] {
                players[id.index()].games += games;
                players[id.index()].points += points;
            }
        }
        let mut numbers = vec![0; players.len()];
        players.retain(|player| player.games > 0);
        players.sort_by_key(|player| results.name(player.id));
        for (number, player) in players.iter().enumerate() {
            numbers[player.id.index()] = number;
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
        Self { players, pairings }
    }

    /// The sets of players that games connect: most players first, then most games, then by name.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut sets = UnionFind::new(self.players.len());
        for pairing in &self.pairings {
            sets.union(pairing.white, pairing.black);
        }
        let mut groups = vec![Vec::new(); self.players.len()];
        for (player, label) in sets.into_labeling().into_iter().enumerate() {
            groups[label].push(player);
        }
        groups.retain(|group| !group.is_empty());
        groups.sort_by_cached_key(|group| {
            let games: u64 = group.iter().map(|&p| u64::from(self.players[p].games)).sum();
            (Reverse(group.len()), Reverse(games), group[0])
        });
        groups
    }
}
