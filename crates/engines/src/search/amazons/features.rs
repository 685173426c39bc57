//! Counts the features that the evaluation weighs.
//!
//! A square is *shared* if both players can reach it. An amazon is *in play* if it can move to a
//! shared square. A *dead end* is an empty square with at most one neighbour that is empty or holds
//! an amazon.
//!
//! Where a feature is counted for each player, its value is the mover's count minus the opponent's.
//!
//! In the names of the features, "first by queen moves" means that a player needs fewer queen moves
//! than the opponent to reach the square, and "first by two" means at least two fewer. "Short of 3"
//! means the amount by which an amazon's count is below 3.

use fearless_simd::prelude::*;

use super::bitboard::SquareOps;
use super::board::Board;
use super::mobility::AmazonMoves;
use super::queen_moves::QueenMoves;
use super::simd::{Counts, Lanes};

/// The names of the features, in the order of their weights.
pub const NAMES: [&str; 32] = [
    "the turn",
    "squares that the other cannot get to",
    "dead ends that the other cannot get to",
    "shared: first by queen moves",
    "shared: first by two queen moves",
    "shared: tied by queen moves",
    "shared: tied at one queen move",
    "shared: one queen move away",
    "shared: within two queen moves",
    "shared: dead ends, first by queen moves",
    "shared: first by king moves",
    "shared: first by two king moves",
    "shared: tied by king moves",
    "shared: one king move away",
    "shared: lead in king moves, summed",
    "shared: first by both kinds of move",
    "shared: tied by queen moves, first by king moves",
    "an odd number of shared squares",
    "amazons in play",
    "their moves",
    "their moves to squares that are theirs first",
    "moves short of 3",
    "moves short of 6",
    "moves short of 12",
    "free neighbours short of 2",
    "free neighbours short of 3",
    "free neighbours short of 5",
    "moves to squares that are theirs first, short of 2",
    "moves to squares that are theirs first, short of 6",
    "moves to shared squares, short of 4",
    "moves to squares that no other amazon of theirs has",
    "amazons that cannot move",
];

pub(super) const COUNT: usize = NAMES.len();

/// The largest distance, in king moves, that the feature "lead in king moves, summed" looks at. For
/// each distance up to this one, the feature adds the mover's lead in shared squares within that
/// distance.
const KING_HORIZON: usize = 6;

pub(super) struct Features<S: Simd> {
    pub(super) counts: [Counts<S>; COUNT],
    /// How much of the board is still in dispute. A square adds 2 if both players need the same
    /// number of queen moves to reach it, and 1 if the numbers differ by one. A further 1 is added
    /// if any square is shared, so the total is 0 only if none is.
    pub(super) contest: Counts<S>,
}

/// A breadth-first search by both players at once, which records who reaches each square first.
struct Distances<B> {
    reached: [B; 2],
    first: [B; 2],
    /// The squares that each player reaches at least two moves before the other.
    first_by_two: [B; 2],
}

impl<B: SquareOps> Distances<B> {
    #[inline(always)]
    fn new(reached: [B; 2]) -> Distances<B> {
        let first = [reached[0] & !reached[1], reached[1] & !reached[0]];
        Distances { reached, first, first_by_two: [first[0] & first[1]; 2] }
    }

    /// Takes `next`, the squares that each player can reach with one more move. Returns the squares
    /// that either player has newly reached.
    #[inline(always)]
    fn advance(&mut self, next: [B; 2]) -> B {
        for side in 0..2 {
            self.first[side] = self.first[side] | next[side] & !next[1 - side];
            self.first_by_two[side] =
                self.first_by_two[side] | self.reached[side] & !next[1 - side];
        }
        let [own, other] = std::mem::replace(&mut self.reached, next);
        (own ^ next[0]) | (other ^ next[1])
    }
}

impl<S: Simd> Features<S> {
    /// The mover's lead in squares that only one player can reach.
    #[inline(always)]
    pub(super) fn exclusive_lead(&self) -> Counts<S> {
        self.counts[1]
    }
}

#[inline(always)]
fn lead<S: Simd, const WIDE: bool>(
    [own, other]: [Lanes<S, WIDE>; 2],
    within: Lanes<S, WIDE>,
) -> Counts<S> {
    (own & within).len() - (other & within).len()
}

#[inline(always)]
fn step<B: SquareOps>([own, other]: [B; 2], empty: B) -> [B; 2] {
    [own.grow() & empty, other.grow() & empty]
}

#[inline(always)]
pub(super) fn measure<S: Simd, const WIDE: bool>(
    simd: S,
    board: Board<Lanes<S, WIDE>>,
) -> Features<S> {
    let (Board { own, other, empty }, one) = (board, Counts::<S>::splat(simd, 1));
    let next_to = step([own, other], empty);
    let (mut king, mut king_levels) = (Distances::new(next_to), [next_to; KING_HORIZON]);
    for level in &mut king_levels[1..] {
        king.advance(step(king.reached, empty));
        *level = king.reached;
    }
    while king.advance(step(king.reached, empty)).any() {}
    let shared = king.reached[0] & king.reached[1];
    let mut king_lead = Counts::<S>::splat(simd, 0);
    for level in king_levels {
        king_lead += lead(level, shared);
    }

    let queen_moves = QueenMoves::new(empty);
    let amazons = AmazonMoves::new([own, other], &queen_moves);
    let one_move = amazons.reach();
    let two_moves = queen_moves.spread(one_move);
    let mut queen = Distances::new(one_move);
    queen.advance(two_moves);
    while (queen.reached[0] & queen.reached[1] ^ shared).any() {
        queen.advance(queen_moves.spread(queen.reached));
    }

    let tied = shared & !(queen.first[0] | queen.first[1]);
    let dead_ends = empty & !(empty | own | other).touching_two();
    let squares = [
        one,
        lead(king.reached, empty),
        lead(king.reached, dead_ends),
        lead(queen.first, shared),
        lead(queen.first_by_two, shared),
        tied.len(),
        (one_move[0] & one_move[1]).len(),
        lead(one_move, shared),
        lead(two_moves, shared),
        lead(queen.first, shared & dead_ends),
        lead(king.first, shared),
        lead(king.first_by_two, shared),
        (shared & !(king.first[0] | king.first[1])).len(),
        lead(next_to, shared),
        king_lead,
        lead([queen.first[0] & king.first[0], queen.first[1] & king.first[1]], shared),
        lead(king.first, tied),
        shared.len() & 1,
    ];
    let mobility = amazons.mobility(simd, empty, shared, queen.first);
    let mut counts = [one; COUNT];
    counts[..squares.len()].copy_from_slice(&squares);
    counts[squares.len()..].copy_from_slice(&mobility);
    let close = shared & !(queen.first_by_two[0] | queen.first_by_two[1]);
    Features { counts, contest: tied.len() + close.len() + shared.len().min(1) }
}
