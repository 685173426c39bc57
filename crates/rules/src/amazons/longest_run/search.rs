//! The search that finds the longest run and proves its length.

#[cfg(test)]
mod tests;

use std::ops::Add;

use rustc_hash::FxHashMap;

use super::dead_end::DeadEndCache;
use super::region::Region;
use crate::{Bitboard, amazons::Move};

/// The node limit of the first attempt.
///
/// One bad early move can trap a depth-first search in a huge subtree. So the search is made in
/// *attempts*, each with a node limit. A new attempt has another move order and a higher limit, and
/// keeps the bounds that earlier attempts proved.
const FIRST_ATTEMPT_NODES: u64 = 2_000;

/// The bound from the `dead_end` module is computed only for regions with at least this many empty
/// squares. A smaller region is faster to search directly.
const MIN_EMPTY_FOR_DEAD_ENDS: u32 = 9;

/// The proved bounds on the length of the longest run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    /// A run this long was found.
    pub(crate) lower: u32,
    /// No run is longer.
    upper: u32,
}

impl Bounds {
    const ONE_MOVE: Bounds = Bounds { lower: 1, upper: 1 };

    pub(crate) fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// Whether the bounds prove either that a run of `goal` moves exists, or that none does.
    fn decides(self, goal: u32) -> bool {
        self.lower >= goal || self.upper < goal
    }
}

impl Add for Bounds {
    type Output = Bounds;

    fn add(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower + other.lower, upper: self.upper + other.upper }
    }
}

/// A search for longest runs, with its cache and its node budget. Each generated move is one node.
pub(crate) struct RunSearch {
    bounds_cache: FxHashMap<Region, Bounds>,
    dead_ends: DeadEndCache,
    nodes: u64,
    budget: u64,
    /// The number of times that the search of the current region has been restarted.
    attempt: u32,
    /// The node count at which the current attempt stops.
    attempt_node_limit: u64,
}

impl RunSearch {
    pub(crate) fn new(budget: u64) -> RunSearch {
        let (bounds_cache, dead_ends) = Default::default();
        RunSearch { bounds_cache, dead_ends, nodes: 0, budget, attempt: 0, attempt_node_limit: 0 }
    }

    /// Finds bounds on the longest run that `amazons` can make on the squares of `empty`. Every
    /// other square is blocked.
    pub(crate) fn longest_run(&mut self, amazons: Bitboard, empty: Bitboard) -> Bounds {
        let parts = Region { amazons, empty }.parts();
        parts.map(|region| self.solve(region)).fold(Bounds::default(), Add::add)
    }

    /// Like `longest_run`, but also returns the first move of the run that was found.
    ///
    /// The squares may form several disconnected parts. A part whose longest run is known exactly
    /// is preferred, because the first move of that run is sure to waste no squares.
    pub(super) fn first_move(
        &mut self,
        amazons: Bitboard,
        empty: Bitboard,
    ) -> (Bounds, Option<Move>) {
        let parts: Vec<_> =
            Region { amazons, empty }.parts().map(|part| (part, self.solve(part))).collect();
        let total = parts.iter().fold(Bounds::default(), |total, &(_, bounds)| total + bounds);
        let safest = parts.into_iter().min_by_key(|(_, bounds)| !bounds.is_exact());
        (total, safest.and_then(|(part, bounds)| self.first_move_of_run(part, bounds.lower)))
    }

    /// The first move of a run of `length` moves, which `solve` has already found in `region`.
    fn first_move_of_run(&self, region: Region, length: u32) -> Option<Move> {
        if region.fill_greedily() == length {
            return region.greedy_move();
        }
        let moves_left_after =
            |mv| region.after(mv).parts().map(|part| self.known_bounds(part).lower).sum::<u32>();
        region.ordered_moves(0).into_iter().map(|(_, mv)| mv).max_by_key(|&mv| moves_left_after(mv))
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Finds bounds for a connected region. It starts from a greedy run, and then makes attempts
    /// with growing node limits until the bounds meet or the budget is used up.
    fn solve(&mut self, region: Region) -> Bounds {
        let mut bounds = Bounds { lower: region.fill_greedily(), upper: region.empty.len() };
        let mut attempt_nodes = FIRST_ATTEMPT_NODES;
        self.attempt = 0;
        while !bounds.is_exact() && self.nodes < self.budget {
            self.bounds_cache.insert(region, bounds);
            self.attempt_node_limit = self.budget.min(self.nodes.saturating_add(attempt_nodes));
            bounds = self.search_exactly(region);
            self.attempt += 1;
            attempt_nodes = attempt_nodes.saturating_add(attempt_nodes / 4);
        }
        bounds
    }

    fn is_attempt_over(&self) -> bool {
        self.nodes >= self.attempt_node_limit
    }

    /// The bounds that are known for a connected region without any further search.
    fn known_bounds(&self, region: Region) -> Bounds {
        match region.empty.len() {
            1 => Bounds::ONE_MOVE,
            upper => self.bounds_cache.get(&region).copied().unwrap_or(Bounds { lower: 1, upper }),
        }
    }

    /// Searches for ever longer runs, until the bounds meet or the attempt ends.
    fn search_exactly(&mut self, region: Region) -> Bounds {
        let mut bounds = self.known_bounds(region);
        while !bounds.is_exact() && !self.is_attempt_over() {
            bounds = self.search(region, bounds.lower + 1);
        }
        bounds
    }

    /// Tightens the bounds of a connected region until they show whether a run of `goal` moves
    /// exists, or until the attempt ends.
    fn search(&mut self, region: Region, goal: u32) -> Bounds {
        let mut bounds = self.known_bounds(region);
        if bounds.decides(goal) || self.is_attempt_over() {
            return bounds;
        }
        let size = region.empty.len();
        if self.attempt > 0 && size >= MIN_EMPTY_FOR_DEAD_ENDS && bounds.upper == size {
            bounds.upper -=
                self.dead_ends.min_unfilled_squares(region, &mut self.nodes, self.budget);
        }
        if !bounds.decides(goal) {
            let moves = region.ordered_moves(self.attempt);
            self.nodes += moves.len() as u64;
            let mut best_upper = 0;
            for (_, mv) in moves {
                let with_move = Bounds::ONE_MOVE + self.search_parts(region.after(mv), goal - 1);
                bounds.lower = bounds.lower.max(with_move.lower);
                if with_move.upper >= goal {
                    // The remaining moves are skipped. One of them might lead to a longer run, so
                    // the upper bound stays as it is.
                    best_upper = bounds.upper;
                    break;
                }
                best_upper = best_upper.max(with_move.upper);
            }
            bounds.upper = bounds.upper.min(best_upper);
        }
        self.bounds_cache.insert(region, bounds);
        bounds
    }

    /// Like `search`, for a region that may be disconnected. All parts but the largest are solved
    /// exactly.
    fn search_parts(&mut self, region: Region, goal: u32) -> Bounds {
        let mut parts = region.parts();
        let Some(mut largest) = parts.next() else { return Bounds::default() };
        let mut others = Bounds::default();
        for mut part in parts {
            if part.empty.len() > largest.empty.len() {
                std::mem::swap(&mut part, &mut largest);
            }
            others = others + self.search_exactly(part);
        }
        others + self.search(largest, goal.saturating_sub(others.lower))
    }
}
