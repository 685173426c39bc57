//! A lower bound on the squares that a region must leave unfilled.
//!
//! A dead end is a small part that hangs on the rest by one square, its gate. It is solved alone, under
//! rules that can only help: the squares outside never fill up, and an amazon outside may stand anywhere.
//! That gives its least loss for each number of amazons that stay in it. The dead ends compete for the
//! region's amazons, and the best way to share those out bounds the loss of the whole.

use rustc_hash::{FxHashMap, FxHashSet};

use super::region::Region;
use crate::Bitboard;

/// The most squares of a dead end, its gate included. The work is exponential in this.
const MAX_SQUARES: u32 = 9;

/// The least loss when at most as many amazons as the index stay in a dead end.
type Losses = [u32; MAX_AMAZONS + 1];

const MAX_AMAZONS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DeadEnd {
    inside: Region,
    /// The squares outside that touch the gate.
    porch: Bitboard,
    /// The amazons of the whole region.
    amazons: u32,
}

/// The dead ends that have been solved.
#[derive(Default)]
pub(super) struct DeadEnds(FxHashMap<DeadEnd, Losses>);

impl DeadEnds {
    /// A number of empty squares that every run in the connected `region` leaves behind.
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
    /// Dead ends that do not overlap, the largest first.
    fn find(region: Region) -> impl Iterator<Item = DeadEnd> {
        let mut found = Vec::new();
        for gate in region.squares().into_iter().filter(|&square| region.is_cut_by(square)) {
            let behind = region.squares() - gate;
            let squares =
                behind - behind.groups().max_by_key(|part| part.len()).unwrap_or_default();
            if squares.len() < MAX_SQUARES {
                let (inside, porch) =
                    (region.within(squares | gate), region.around(gate) - squares);
                found.push(DeadEnd { inside, porch, amazons: region.amazons.len() });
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
        // More than any board can lose, for a number of amazons that cannot be brought down to.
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

    /// Visits what one turn can make of the inside, the turns that fill a square last.
    fn for_each_successor(self, state: Region, mut visit: impl FnMut(Region)) {
        let mut land = |lifted: Region, stops: Bitboard| {
            for to in stops - self.porch {
                let landed = Region { amazons: lifted.amazons | to, empty: lifted.empty - to };
                let shots = to.queen_reach(landed.empty | self.porch);
                if shots.intersects(self.porch) {
                    visit(landed);
                }
                for arrow in shots - self.porch {
                    visit(Region { empty: landed.empty - arrow, ..landed });
                }
            }
            if stops.intersects(self.porch) {
                visit(lifted);
                for arrow in self.porch.queen_reach(lifted.empty) {
                    visit(Region { empty: lifted.empty - arrow, ..lifted });
                }
            }
        };
        if state.amazons.len() < self.amazons {
            land(state, self.porch | self.porch.queen_reach(state.empty));
        }
        for from in state.amazons {
            let lifted = Region { amazons: state.amazons - from, empty: state.empty | from };
            land(lifted, from.queen_reach(state.empty | self.porch));
        }
    }
}
