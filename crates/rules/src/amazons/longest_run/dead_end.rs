//! Computes a lower bound on the number of squares in a region that cannot be filled.
//!
//! A *dead end* is a small part of a region that is joined to the rest by a single square, its
//! *entrance*. Its *loss* is the number of its squares that stay empty.
//!
//! Each dead end is solved alone under relaxed rules: the squares outside never fill up, and an
//! amazon outside may stand anywhere. That gives its least loss for each number of amazons that
//! stay in it. The best way to divide the region's amazons among its dead ends then gives a lower
//! bound on the loss of the whole region.

use rustc_hash::{FxHashMap, FxHashSet};

use super::region::Region;
use crate::Bitboard;

/// The largest dead end that is solved, its entrance included. The work is exponential in its size.
const MAX_SQUARES: u32 = 9;

/// Entry `n` is the least loss of a dead end when at most `n` amazons stay in it.
type Losses = [u32; MAX_AMAZONS + 1];

/// No bound is computed for a region with more amazons than this.
const MAX_AMAZONS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DeadEnd {
    inside: Region,
    /// The squares outside the dead end that touch its entrance.
    outside: Bitboard,
    /// The number of amazons in the whole region.
    amazons: u32,
}

/// A cache of the losses of the dead ends that have been solved.
#[derive(Default)]
pub(super) struct DeadEndCache(FxHashMap<DeadEnd, Losses>);

impl DeadEndCache {
    /// A lower bound on the number of squares that any run leaves empty in the connected `region`.
    pub(super) fn least_loss(&mut self, region: Region, nodes: &mut u64, budget: u64) -> u32 {
        let amazons = region.amazons.len() as usize;
        if amazons > MAX_AMAZONS {
            return 0;
        }
        *nodes += u64::from(region.empty.len());
        let mut total = Losses::default();
        for dead_end in DeadEnd::find(region) {
            if *nodes >= budget {
                break;
            }
            let losses = *self.0.entry(dead_end).or_insert_with(|| dead_end.solve(nodes));
            total = std::array::from_fn(|shared| {
                (0..=shared)
                    .map(|here| losses[here] + total[shared - here])
                    .fold(u32::MAX, u32::min)
            });
        }
        total[amazons].min(region.empty.len() - 1)
    }
}

impl DeadEnd {
    /// Finds dead ends that do not overlap, the largest first.
    fn find(region: Region) -> impl Iterator<Item = DeadEnd> {
        let mut found = Vec::new();
        for entrance in region.squares().into_iter().filter(|&square| region.is_cut_by(square)) {
            let behind = region.squares() - entrance;
            let squares =
                behind - behind.groups().max_by_key(|part| part.len()).unwrap_or_default();
            if squares.len() < MAX_SQUARES {
                let (inside, outside) =
                    (region.within(squares | entrance), region.neighbours(entrance) - squares);
                found.push(DeadEnd { inside, outside, amazons: region.amazons.len() });
            }
        }
        found.sort_by_key(|dead_end| std::cmp::Reverse(dead_end.inside.squares().len()));
        let mut taken = Bitboard::EMPTY;
        found.into_iter().filter(move |dead_end| {
            let is_free = !taken.intersects(dead_end.inside.squares());
            if is_free {
                taken |= dead_end.inside.squares();
            }
            is_free
        })
    }

    fn solve(self, nodes: &mut u64) -> Losses {
        // An entry stays at 128, more than any real loss, if that few amazons cannot be reached.
        let mut losses = [128; MAX_AMAZONS + 1];
        let mut seen = FxHashSet::from_iter([self.inside]);
        let mut pending = vec![self.inside];
        while let Some(state) = pending.pop().filter(|_| losses[0] > 0) {
            for loss in &mut losses[state.amazons.len() as usize..] {
                *loss = state.empty.len().min(*loss);
            }
            self.for_each_successor(state, |next| {
                *nodes += 1;
                if seen.insert(next) {
                    pending.push(next);
                }
            });
        }
        losses
    }

    /// Visits each state of the dead end that one turn can lead to. Turns that fill one of its
    /// squares come last.
    fn for_each_successor(self, state: Region, mut visit: impl FnMut(Region)) {
        let mut land = |lifted: Region, stops: Bitboard| {
            for to in stops - self.outside {
                let landed = Region { amazons: lifted.amazons | to, empty: lifted.empty - to };
                let shots = to.queen_reach(landed.empty | self.outside);
                if shots.intersects(self.outside) {
                    visit(landed);
                }
                for arrow in shots - self.outside {
                    visit(Region { empty: landed.empty - arrow, ..landed });
                }
            }
            if stops.intersects(self.outside) {
                visit(lifted);
                for arrow in self.outside.queen_reach(lifted.empty) {
                    visit(Region { empty: lifted.empty - arrow, ..lifted });
                }
            }
        };
        if state.amazons.len() < self.amazons {
            land(state, self.outside | self.outside.queen_reach(state.empty));
        }
        for from in state.amazons {
            let lifted = Region { amazons: state.amazons - from, empty: state.empty | from };
            land(lifted, from.queen_reach(state.empty | self.outside));
        }
    }
}
