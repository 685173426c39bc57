//! A region of the board that one player fills, and the heuristics that order its moves.

use crate::{Bitboard, Square, amazons::Move};

/// One player's amazons and the empty squares that they may use. Every other square is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region {
    pub(super) amazons: Bitboard,
    pub(super) empty: Bitboard,
}

impl Region {
    pub(super) fn squares(self) -> Bitboard {
        self.amazons | self.empty
    }

    /// The part of the region that lies on `squares`.
    pub(super) fn within(self, squares: Bitboard) -> Region {
        Region { amazons: self.amazons & squares, empty: self.empty & squares }
    }

    /// Splits the region into its connected parts, and leaves out those with no amazon or no empty
    /// square.
    pub(super) fn parts(self) -> impl Iterator<Item = Region> {
        let mut unseen = self.amazons;
        let parts = std::iter::from_fn(move || {
            let part = self.within(Bitboard::from(unseen.first()?).flood(self.squares()));
            unseen -= part.amazons;
            Some(part)
        });
        parts.filter(|part| !part.empty.is_empty())
    }

    pub(super) fn after(self, mv: Move) -> Region {
        let step = Bitboard::from(mv.from()) | mv.to();
        Region { amazons: self.amazons ^ step, empty: (self.empty ^ step) - mv.arrow() }
    }

    /// The squares of the region that touch `square`.
    pub(super) fn neighbours(self, square: Square) -> Bitboard {
        (Bitboard::from(square).grow() & self.squares()) - square
    }

    /// Whether an arrow on `square` would disconnect its neighbours from each other.
    pub(super) fn is_split_by(self, square: Square) -> bool {
        let neighbours = self.neighbours(square);
        let Some(first) = neighbours.first() else { return false };
        let near = Bitboard::from(first).flood(neighbours);
        near != neighbours && near.flood(self.squares() - square) & neighbours != neighbours
    }

    /// The length of the run that always plays [`greedy_move`](Region::greedy_move).
    pub(super) fn fill_greedily(mut self) -> u32 {
        let mut run = 0;
        while let Some(mv) = self.greedy_move() {
            self = self.after(mv);
            run += 1;
        }
        run
    }

    /// Chooses a move in which the amazon and its arrow each travel one square.
    ///
    /// It prefers to shoot at the square that has the fewest neighbours. A shot that splits the
    /// region gets a penalty, which grows with each empty square that no amazon can then reach.
    pub(super) fn greedy_move(self) -> Option<Move> {
        let mut best = (u32::MAX, None);
        for from in self.amazons {
            for to in self.neighbours(from) & self.empty {
                let neighbour_count = self.neighbours(to).len();
                for arrow in self.neighbours(to) & (self.empty | from) {
                    let mv = Move::new(from, to, arrow);
                    let mut cost = 8 * self.neighbours(arrow).len() + neighbour_count;
                    if cost < best.0 && self.is_split_by(arrow) {
                        let next = self.after(mv);
                        cost += 64 + 128 * (next.empty - next.amazons.flood(next.empty)).len();
                    }
                    if cost < best.0 {
                        best = (cost, Some(mv));
                    }
                }
            }
        }
        best.1
    }

    /// Every move with its heuristic cost, the lowest first.
    ///
    /// Each `attempt` after 0 adds different noise to the costs, so that a restart tries another
    /// order.
    pub(super) fn ordered_moves(self, attempt: u32) -> Vec<(u16, Move)> {
        let (mut destination_cost, mut arrow_cost) = ([0; 128], [0; 128]);
        for square in self.squares() {
            let neighbour_count = self.neighbours(square).len() as u16;
            let noise = noise(attempt, self.empty.len() << 8 | u32::from(square.0));
            let split_penalty = if self.is_split_by(square) { 128 } else { 0 };
            destination_cost[square.index()] = neighbour_count + noise % 8;
            arrow_cost[square.index()] = 8 * neighbour_count + split_penalty + (noise >> 4) % 16;
        }
        let mut moves = Vec::with_capacity(64);
        for from in self.amazons {
            for to in from.queen_reach(self.empty) {
                for arrow in to.queen_reach(self.empty | from) {
                    let cost = destination_cost[to.index()] + arrow_cost[arrow.index()];
                    moves.push((cost, Move::new(from, to, arrow)));
                }
            }
        }
        // A stable sort has only one possible result, so the order of the moves, and with it the
        // node count, is the same with every version of the standard library.
        moves.sort_by_key(|&(cost, _)| cost);
        moves
    }
}

/// Pseudo-random bits that are the same on every machine. They are zero on attempt 0.
fn noise(attempt: u32, key: u32) -> u16 {
    let scramble = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    (scramble(scramble(key).wrapping_mul(scramble(attempt))) >> 16) as u16
}
