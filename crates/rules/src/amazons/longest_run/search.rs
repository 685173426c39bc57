//! The search that finds the longest run and proves its length.

#[cfg(test)]
mod tests;

use std::ops::Add;

use rustc_hash::FxHashMap;

use super::dead_end::DeadEnds;
use super::region::Region;
use crate::{Bitboard, amazons::Move};

/// The nodes of a search's first attempt. An early mistake can bury a depth-first search, so it starts
/// again in another order, with a larger allowance and all that it has proved.
const FIRST_ATTEMPT: u64 = 2_000;

/// Smaller regions are searched sooner than their dead ends are studied.
const LARGE_REGION: u32 = 9;

/// What is proved of a longest run.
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

    /// Whether it is known if a run of `goal` moves exists.
    fn settles(self, goal: u32) -> bool {
        self.lower >= goal || self.upper < goal
    }
}

impl Add for Bounds {
    type Output = Bounds;

    fn add(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower + other.lower, upper: self.upper + other.upper }
    }
}

/// A search with its memory and its budget. A node is one move generated.
pub(crate) struct Solver {
    known: FxHashMap<Region, Bounds>,
    dead_ends: DeadEnds,
    nodes: u64,
    budget: u64,
    attempt: u32,
    attempt_ends: u64,
}

impl Solver {
    pub(crate) fn new(budget: u64) -> Solver {
        let (known, dead_ends) = Default::default();
        Solver { known, dead_ends, nodes: 0, budget, attempt: 0, attempt_ends: 0 }
    }

    /// The longest run of `amazons` over `empty`; every other square is a wall.
    pub(crate) fn longest_run(&mut self, amazons: Bitboard, empty: Bitboard) -> Bounds {
        let parts = Region { amazons, empty }.parts();
        parts.map(|region| self.solve(region)).fold(Bounds::default(), Add::add)
    }

    /// Like `longest_run`, with the first move of the run that was found. The move is in a part whose
    /// count is exact, if there is one: it can waste nothing there.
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
        let rest = |mv| region.after(mv).parts().map(|part| self.recall(part).lower).sum::<u32>();
        region.ordered_moves(0).into_iter().map(|(_, mv)| mv).max_by_key(|&mv| rest(mv))
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    fn solve(&mut self, region: Region) -> Bounds {
        let mut bounds = Bounds { lower: region.fill_greedily(), upper: region.empty.len() };
        let mut allowance = FIRST_ATTEMPT;
        self.attempt = 0;
        while !bounds.is_exact() && self.nodes < self.budget {
            self.known.insert(region, bounds);
            self.attempt_ends = self.budget.min(self.nodes.saturating_add(allowance));
            bounds = self.search_exactly(region);
            self.attempt += 1;
            allowance = allowance.saturating_add(allowance / 4);
        }
        bounds
    }

    fn is_spent(&self) -> bool {
        self.nodes >= self.attempt_ends
    }

    fn recall(&self, region: Region) -> Bounds {
        match region.empty.len() {
            1 => Bounds::ONE_MOVE,
            upper => self.known.get(&region).copied().unwrap_or(Bounds { lower: 1, upper }),
        }
    }

    fn search_exactly(&mut self, region: Region) -> Bounds {
        let mut bounds = self.recall(region);
        while !bounds.is_exact() && !self.is_spent() {
            bounds = self.search(region, bounds.lower + 1);
        }
        bounds
    }

    /// Tightens the bounds of a connected region until they settle `goal`, or the attempt is spent.
    fn search(&mut self, region: Region, goal: u32) -> Bounds {
        let mut bounds = self.recall(region);
        if bounds.settles(goal) || self.is_spent() {
            return bounds;
        }
        let size = region.empty.len();
        if self.attempt > 0 && size >= LARGE_REGION && bounds.upper == size {
            bounds.upper -= self.dead_ends.least_loss(region, &mut self.nodes, self.budget);
        }
        if !bounds.settles(goal) {
            let moves = region.ordered_moves(self.attempt);
            self.nodes += moves.len() as u64;
            let mut best_upper = 0;
            for (_, mv) in moves {
                let line = Bounds::ONE_MOVE + self.search_parts(region.after(mv), goal - 1);
                bounds.lower = bounds.lower.max(line.lower);
                if line.upper >= goal {
                    // The goal is reached or the attempt is spent, so the other moves stay untried.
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

    /// Like `search`, for a region that may have fallen apart: the lesser parts are solved outright.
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
