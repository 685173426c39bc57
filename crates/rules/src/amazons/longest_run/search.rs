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
/// One bad early move can trap a depth-first search in a huge subtree. So the search restarts with
/// another move order and a higher limit, and keeps the bounds that it has proved.
const FIRST_ATTEMPT_NODES: u64 = 2_000;

/// In a region with fewer empty squares than this, searching is faster than solving its dead ends.
const LARGE_REGION: u32 = 9;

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

    /// Whether the bounds decide if a run of `goal` moves exists.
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
    known: FxHashMap<Region, Bounds>,
    dead_ends: DeadEndCache,
    nodes: u64,
    budget: u64,
    attempt: u32,
    /// The node count at which the current attempt stops.
    attempt_ends: u64,
}

impl RunSearch {
    pub(crate) fn new(budget: u64) -> RunSearch {
        let (known, dead_ends) = Default::default();
        RunSearch { known, dead_ends, nodes: 0, budget, attempt: 0, attempt_ends: 0 }
    }

    /// Bounds the longest run of `amazons` over `empty`. Every other square is blocked.
    pub(crate) fn longest_run(&mut self, amazons: Bitboard, empty: Bitboard) -> Bounds {
        let parts = Region { amazons, empty }.parts();
        parts.map(|region| self.solve(region)).fold(Bounds::default(), Add::add)
    }

    /// Like `longest_run`, but also returns the first move of the run that was found.
    ///
    /// If some part has an exact count, the move is in that part, where it is sure to waste
    /// nothing.
    pub(super) fn first_move(
        &mut self,
        amazons: Bitboard,
        empty: Bitboard,
    ) -> (Bounds, Option<Move>) {
        let parts: Vec<_> =
            Region { amazons, empty }.parts().map(|part| (part, self.solve(part))).collect();
        let total = parts.iter().fold(Bounds::default(), |total, &(_, bounds)| total + bounds);
        let safest = parts.into_iter().min_by_key(|(_, bounds)| !bounds.is_exact());
        (total, safest.and_then(|(part, bounds)| self.start_of_run(part, bounds.lower)))
    }

    fn start_of_run(&self, region: Region, length: u32) -> Option<Move> {
        if region.fill_greedily() == length {
            return region.greedy_move();
        }
        let rest =
            |mv| region.after(mv).parts().map(|part| self.known_bounds(part).lower).sum::<u32>();
        region.ordered_moves(0).into_iter().map(|(_, mv)| mv).max_by_key(|&mv| rest(mv))
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    fn solve(&mut self, region: Region) -> Bounds {
        let mut bounds = Bounds { lower: region.fill_greedily(), upper: region.empty.len() };
        let mut attempt_nodes = FIRST_ATTEMPT_NODES;
        self.attempt = 0;
        while !bounds.is_exact() && self.nodes < self.budget {
            self.known.insert(region, bounds);
            self.attempt_ends = self.budget.min(self.nodes.saturating_add(attempt_nodes));
            bounds = self.search_exactly(region);
            self.attempt += 1;
            attempt_nodes = attempt_nodes.saturating_add(attempt_nodes / 4);
        }
        bounds
    }

    fn is_attempt_over(&self) -> bool {
        self.nodes >= self.attempt_ends
    }

    fn known_bounds(&self, region: Region) -> Bounds {
        match region.empty.len() {
            1 => Bounds::ONE_MOVE,
            upper => self.known.get(&region).copied().unwrap_or(Bounds { lower: 1, upper }),
        }
    }

    fn search_exactly(&mut self, region: Region) -> Bounds {
        let mut bounds = self.known_bounds(region);
        while !bounds.is_exact() && !self.is_attempt_over() {
            bounds = self.search(region, bounds.lower + 1);
        }
        bounds
    }

    /// Tightens the bounds of a connected region until they decide `goal`, or the attempt ends.
    fn search(&mut self, region: Region, goal: u32) -> Bounds {
        let mut bounds = self.known_bounds(region);
        if bounds.decides(goal) || self.is_attempt_over() {
            return bounds;
        }
        let size = region.empty.len();
        if self.attempt > 0 && size >= LARGE_REGION && bounds.upper == size {
            bounds.upper -= self.dead_ends.least_loss(region, &mut self.nodes, self.budget);
        }
        if !bounds.decides(goal) {
            let moves = region.ordered_moves(self.attempt);
            self.nodes += moves.len() as u64;
            let mut best_upper = 0;
            for (_, mv) in moves {
                let line = Bounds::ONE_MOVE + self.search_parts(region.after(mv), goal - 1);
                bounds.lower = bounds.lower.max(line.lower);
                if line.upper >= goal {
                    // Either the goal is reached or the attempt has ended. The other moves were not
                    // tried, so the upper bound cannot be lowered.
                    best_upper = bounds.upper;
                    break;
                }
                best_upper = best_upper.max(line.upper);
            }
            bounds.upper = bounds.upper.min(best_upper);
        }
        self.known.insert(region, bounds);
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
