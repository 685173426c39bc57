//! How freely each amazon moves. One that is hemmed in early is a lasting weakness, which territory hides.

use fearless_simd::prelude::*;

use super::lanes::{Counts, Lanes};
use super::{bits::Squares, lines::Lines};

const A_SIDE: usize = 4;

/// The mover's amazons and then the other player's. Any beyond a side's fourth count as one with it.
pub(super) struct Amazons<S: Simd, const WIDE: bool> {
    squares: [Lanes<S, WIDE>; 2 * A_SIDE],
    moves: [Lanes<S, WIDE>; 2 * A_SIDE],
}

impl<S: Simd, const WIDE: bool> Amazons<S, WIDE> {
    #[inline(always)]
    pub(super) fn new(mut sides: [Lanes<S, WIDE>; 2], lines: &Lines<Lanes<S, WIDE>>) -> Self {
        let mut amazons = Amazons { squares: [sides[0]; _], moves: [sides[0]; _] };
        for i in 0..2 * A_SIDE {
            let side = &mut sides[i / A_SIDE];
            amazons.squares[i] = if i % A_SIDE == A_SIDE - 1 { *side } else { *side ^ side.rest() };
            amazons.moves[i] = lines.reach(amazons.squares[i]);
            *side = side.rest();
        }
        amazons
    }

    /// The squares that each player reaches in one move.
    #[inline(always)]
    pub(super) fn reach(&self) -> [Lanes<S, WIDE>; 2] {
        let [a, b, c, d, e, f, g, h] = self.moves;
        [a | b | c | d, e | f | g | h]
    }

    /// The features from "amazons in play" on.
    #[inline(always)]
    pub(super) fn mobility(
        &self,
        simd: S,
        empty: Lanes<S, WIDE>,
        shared: Lanes<S, WIDE>,
        first: [Lanes<S, WIDE>; 2],
    ) -> [Counts<S>; 14] {
        let one = Counts::<S>::splat(simd, 1);
        let mut counts = [Counts::<S>::splat(simd, 0); _];
        for i in 0..2 * A_SIDE {
            let (moves, sign) = (self.moves[i], if i < A_SIDE { 1 } else { -1 });
            let friends = self.moves[i ^ 1] | self.moves[i ^ 2] | self.moves[i ^ 3];
            let (all, safe) = (moves.len(), (moves & first[i / A_SIDE]).len());
            let (free, contested) =
                ((self.squares[i].grow() & empty).len(), (moves & shared).len());
            let terms = [
                one,
                all,
                safe,
                shortfall::<S>(all, 3),
                shortfall::<S>(all, 6),
                shortfall::<S>(all, 12),
                shortfall::<S>(free, 2),
                shortfall::<S>(free, 3),
                shortfall::<S>(free, 5),
                shortfall::<S>(safe, 2),
                shortfall::<S>(safe, 6),
                shortfall::<S>(contested, 4),
                (moves & !friends).len(),
            ];
            let in_play = contested.min(1) * sign;
            for (count, term) in counts.iter_mut().zip(terms) {
                *count += term * in_play;
            }
            counts[terms.len()] += shortfall::<S>(all, 1) * sign;
        }
        counts
    }
}

#[inline(always)]
fn shortfall<S: Simd>(count: Counts<S>, of: i32) -> Counts<S> {
    count.max(of) - count
}
