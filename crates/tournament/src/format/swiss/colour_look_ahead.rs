//! Checks that a draw leaves the later rounds a way to keep the rules of colours.
//!
//! Two players who must both have Black cannot meet. In a small field they may be the only two left
//! for each other. So the rounds that are left are searched, with their colours.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;

use super::look_ahead::{
    MOST_PLACES, Pairings, Places, Unmet, members, size, toggled, unmet_among,
};
use crate::format::{
    colours::{Colours, add_game, in_colours},
    matching::cheapest_matching,
};

/// The search gives up on a round after trying this many pairings, and tries this many rounds.
const MOST_STEPS: u32 = 20_000;
const MOST_CANDIDATES: u32 = 100;

/// What the rounds so far have left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Field {
    unmet: Unmet,
    colours: [Colours; MOST_PLACES],
    rounds: usize,
}

/// A search for rounds with no rematch, no second bye and no breach of the rules of colours.
pub struct ColourSearch {
    start: Field,
    /// In an odd field, this is also the place of the bye.
    players: usize,
    steps_left: u32,
    dead_ends: FxHashSet<Field>,
    /// The pairings so far, of every round, with White first.
    path: Pairings,
}

impl ColourSearch {
    /// Returns `None` if somebody has too few new opponents for the rounds that are left.
    pub fn new(
        had: &[Colours],
        rounds: usize,
        is_repeat: &dyn Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let (players, places) = (had.len(), had.len().next_multiple_of(2));
        let mut start =
            Field { unmet: unmet_among(places, is_repeat), colours: Default::default(), rounds };
        start.colours[..players].copy_from_slice(had);
        let has_enough = start.unmet[..places].iter().all(|&unmet| size(unmet) >= rounds);
        let (dead_ends, path) = (FxHashSet::default(), Vec::new());
        (has_enough && players > 1).then_some(Self {
            start,
            players,
            steps_left: 0,
            dead_ends,
            path,
        })
    }

    /// The first round of such a schedule, with White first. Rounds are tried in order of `cost`.
    pub fn cheapest_round(mut self, cost: &dyn Fn(usize, usize) -> i128) -> Option<Pairings> {
        let (places, mut tried) = (self.players.next_multiple_of(2), FxHashSet::default());
        // Each candidate is the cheapest round among some of the pairings.
        let candidate = |allowed: Unmet| {
            let pairings = (0..places).flat_map(|a| members(allowed[a]).map(move |b| [a, b]));
            let pairings = pairings.filter(|[a, b]| a < b).map(|[a, b]| ([a, b], cost(a, b)));
            let round = Some(cheapest_matching(pairings)).filter(|it| 2 * it.len() == places)?;
            Some(Reverse((round.iter().map(|&[a, b]| cost(a, b)).sum::<i128>(), round, allowed)))
        };
        let mut candidates = BinaryHeap::from_iter(candidate(self.start.unmet));
        for _ in 0..MOST_CANDIDATES {
            let Reverse((_, round, allowed)) = candidates.pop()?;
            let only = round.iter().fold(Unmet::default(), |set, &[a, b]| toggled(set, a, b));
            if tried.insert(only)
                && let Some(found) = self.first_round(only, MOST_STEPS)
            {
                return Some(found);
            }
            candidates.extend(round.iter().filter_map(|&[a, b]| candidate(toggled(allowed, a, b))));
        }
        self.first_round(self.start.unmet, MOST_STEPS * MOST_CANDIDATES)
    }

    /// Searches for a schedule whose first round has only `allowed` pairings.
    fn first_round(&mut self, allowed: Unmet, steps: u32) -> Option<Pairings> {
        self.steps_left = steps;
        self.path.clear();
        self.complete(self.start, self.everyone(), allowed).then(|| {
            let mut round = self.path[..self.players.div_ceil(2)].to_vec();
            round.sort_unstable_by_key(|&[a, b]| a.min(b));
            round
        })
    }

    fn everyone(&self) -> Places {
        Places::MAX >> (MOST_PLACES - self.players.next_multiple_of(2))
    }

    /// Whether the `open` places of this round can be paired, and then all later rounds.
    fn complete(&mut self, field: Field, open: Places, allowed: Unmet) -> bool {
        let choices = |place: usize| allowed[place] & open;
        // The place with the fewest choices goes first, so that a dead end shows early.
        let Some(a) = members(open).min_by_key(|&place| size(choices(place))) else {
            return self.later_rounds(Field { rounds: field.rounds - 1, ..field });
        };
        for b in members(choices(a)) {
            let (upper, lower) = (a.min(b), a.max(b));
            let is_game = lower < self.players;
            let board = self.path.len() % self.players.div_ceil(2);
            let [first, second] = match is_game {
                true => in_colours([upper, lower], board, |place| field.colours[place]),
                false => [upper, lower],
            };
            let ways = [[first, second], [second, first]];
            for &[white, black] in &ways[..1 + usize::from(is_game)] {
                let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
                self.steps_left = steps_left;
                let mut after = Field { unmet: toggled(field.unmet, a, b), ..field };
                if is_game {
                    if field.colours[white].cost(field.colours[black]).breaches > 0 {
                        continue;
                    }
                    add_game(&mut after.colours, [white, black]);
                }
                self.path.push([white, black]);
                if self.complete(after, open ^ 1 << a ^ 1 << b, allowed) {
                    return true;
                }
                self.path.pop();
            }
        }
        false
    }

    fn later_rounds(&mut self, field: Field) -> bool {
        if field.rounds == 0 || self.dead_ends.contains(&field) {
            return field.rounds == 0;
        }
        let is_found = self.complete(field, self.everyone(), field.unmet);
        if !is_found && self.steps_left > 0 {
            self.dead_ends.insert(field);
        }
        is_found
    }
}
