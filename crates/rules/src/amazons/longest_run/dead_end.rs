//! Computes a lower bound on the number of squares in a region that cannot be filled.
//!
//! A *run* is a sequence of one player's moves inside the region. A square is *unfilled* if it is
//! still empty after the run's last move. A *dead end* is a small part of the region that is joined
//! to the rest by a single square, its *entrance*.
//!
//! Each dead end is solved separately, under relaxed rules: the squares outside it never fill up,
//! and an amazon outside it may stand anywhere. The fewest unfilled squares depend on how many
//! amazons stay in the dead end, so there is one result for each number of amazons. The best way to
//! divide the region's amazons among its dead ends then gives a lower bound for the whole region.

use rustc_hash::{FxHashMap, FxHashSet};

use super::region::Region;
use crate::Bitboard;

/// The most squares that a dead end may have, including its entrance. The time to solve a dead end
/// is exponential in its number of squares.
const MAX_DEAD_END_SQUARES: u32 = 9;

/// Entry `n` is the fewest unfilled squares in a dead end, if at most `n` amazons stand in it after
/// the last move.
type MinUnfilled = [u32; MAX_AMAZONS + 1];

/// No bound is computed for a region with more amazons than this.
const MAX_AMAZONS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DeadEnd {
    inside: Region,
    /// The squares outside the dead end that touch its entrance.
    outside: Bitboard,
    /// The number of amazons in the whole region.
    region_amazons: u32,
}

/// The results for the dead ends that have been solved so far.
#[derive(Default)]
pub(super) struct DeadEndCache(FxHashMap<DeadEnd, MinUnfilled>);

impl DeadEndCache {
    /// A lower bound on the number of squares that every run leaves unfilled in the connected
    /// `region`.
    ///
    /// The work is added to `nodes`. Once `nodes` reaches `budget`, the remaining dead ends are
    /// skipped, which only weakens the bound.
    pub(super) fn min_unfilled_squares(
        &mut self,
        region: Region,
        nodes: &mut u64,
        budget: u64,
    ) -> u32 {
        let amazons = region.amazons.len() as usize;
        if amazons > MAX_AMAZONS {
            return 0;
        }
        *nodes += u64::from(region.empty.len());
        let mut total = MinUnfilled::default();
        for dead_end in DeadEnd::find(region) {
            if *nodes >= budget {
                break;
            }
            let unfilled = *self.0.entry(dead_end).or_insert_with(|| dead_end.solve(nodes));
            // Try every way to divide the available amazons between this dead end and the earlier
            // ones.
            total = std::array::from_fn(|available| {
                (0..=available)
                    .map(|here| unfilled[here] + total[available - here])
                    .fold(u32::MAX, u32::min)
            });
        }
        // The region allows at least one move, so at least one square is filled.
        total[amazons].min(region.empty.len() - 1)
    }
}

impl DeadEnd {
    /// Finds dead ends that do not overlap, the largest first.
    fn find(region: Region) -> impl Iterator<Item = DeadEnd> {
        let mut found = Vec::new();
        for entrance in region.squares().into_iter().filter(|&square| region.is_split_by(square)) {
            let rest = region.squares() - entrance;
            let squares = rest - rest.groups().max_by_key(|part| part.len()).unwrap_or_default();
            if squares.len() < MAX_DEAD_END_SQUARES {
                let (inside, outside) =
                    (region.within(squares | entrance), region.neighbours(entrance) - squares);
                found.push(DeadEnd { inside, outside, region_amazons: region.amazons.len() });
            }
        }
        found.sort_by_key(|dead_end| std::cmp::Reverse(dead_end.inside.squares().len()));
        let mut taken = Bitboard::EMPTY;
        found.into_iter().filter(move |dead_end| {
            let is_disjoint = !taken.intersects(dead_end.inside.squares());
            if is_disjoint {
                taken |= dead_end.inside.squares();
            }
            is_disjoint
        })
    }

    /// Searches the states that the dead end can reach, for those with the fewest empty squares.
    fn solve(self, nodes: &mut u64) -> MinUnfilled {
        // 128 stands for "impossible", since no board has that many squares.
        let mut unfilled = [128; MAX_AMAZONS + 1];
        let mut seen = FxHashSet::from_iter([self.inside]);
        let mut pending = vec![self.inside];
        while let Some(state) = pending.pop().filter(|_| unfilled[0] > 0) {
            for fewest in &mut unfilled[state.amazons.len() as usize..] {
                *fewest = state.empty.len().min(*fewest);
            }
            self.for_each_successor(state, |next| {
                *nodes += 1;
                if seen.insert(next) {
                    pending.push(next);
                }
            });
        }
        unfilled
    }

    /// Calls `visit` with each state of the dead end that one turn can lead to.
    ///
    /// For each destination of an amazon, the states in which the arrow lands inside the dead end
    /// come last. `solve` uses a stack, so it tries those states first. This saves time, because
    /// `solve` stops once the whole dead end is filled.
    fn for_each_successor(self, state: Region, mut visit: impl FnMut(Region)) {
        // `lifted` is the state without the moving amazon, and `stops` are the squares to which
        // that amazon can move.
        let mut finish_turn = |lifted: Region, stops: Bitboard| {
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
        // If any amazon is outside the dead end, that amazon can take the turn.
        if state.amazons.len() < self.region_amazons {
            finish_turn(state, self.outside | self.outside.queen_reach(state.empty));
        }
        for from in state.amazons {
            let lifted = Region { amazons: state.amazons - from, empty: state.empty | from };
            finish_turn(lifted, from.queen_reach(state.empty | self.outside));
        }
    }
}
