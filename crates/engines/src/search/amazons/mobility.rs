//! Counts the features for the mobility of each amazon. An amazon that is enclosed early is a
//! lasting weakness, and the features for territory do not show it.

use fearless_simd::prelude::*;

use super::simd::{Counts, Lanes};
use super::{bitboard::SquareOps, queen_moves::QueenMoves};

const AMAZONS_PER_SIDE: usize = 4;

/// The square and the moves of each amazon: first the mover's, then the opponent's. If a side has
/// more than four amazons, the extra ones are merged with its fourth.
pub(super) struct AmazonMoves<S: Simd, const WIDE: bool> {
    squares: [Lanes<S, WIDE>; 2 * AMAZONS_PER_SIDE],
    moves: [Lanes<S, WIDE>; 2 * AMAZONS_PER_SIDE],
}

impl<S: Simd, const WIDE: bool> AmazonMoves<S, WIDE> {
    #[inline(always)]
    pub(super) fn new(
        mut sides: [Lanes<S, WIDE>; 2],
        queen_moves: &QueenMoves<Lanes<S, WIDE>>,
    ) -> Self {
        let mut amazons = AmazonMoves { squares: [sides[0]; _], moves: [sides[0]; _] };
        for i in 0..2 * AMAZONS_PER_SIDE {
            let side = &mut sides[i / AMAZONS_PER_SIDE];
            amazons.squares[i] = if i % AMAZONS_PER_SIDE == AMAZONS_PER_SIDE - 1 {
                *side
            } else {
                *side ^ side.without_first()
            };
            amazons.moves[i] = queen_moves.reach(amazons.squares[i]);
            *side = side.without_first();
        }
        amazons
    }

    /// The squares that each player reaches in one move.
    #[inline(always)]
    pub(super) fn reach(&self) -> [Lanes<S, WIDE>; 2] {
        let [a, b, c, d, e, f, g, h] = self.moves;
        [a | b | c | d, e | f | g | h]
    }

    /// Counts the last 14 features in [`NAMES`](super::features::NAMES), from "amazons in play" on.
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
        for i in 0..2 * AMAZONS_PER_SIDE {
            let (moves, sign) = (self.moves[i], if i < AMAZONS_PER_SIDE { 1 } else { -1 });
            let friends = self.moves[i ^ 1] | self.moves[i ^ 2] | self.moves[i ^ 3];
            let (all, safe) = (moves.len(), (moves & first[i / AMAZONS_PER_SIDE]).len());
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
