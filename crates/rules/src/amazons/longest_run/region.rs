//! One player's amazons with the squares around them, and good ways to fill those.

use crate::{Bitboard, Square, amazons::Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region {
    pub(super) amazons: Bitboard,
    pub(super) empty: Bitboard,
}

impl Region {
    pub(super) fn squares(self) -> Bitboard {
        self.amazons | self.empty
    }

    pub(super) fn within(self, squares: Bitboard) -> Region {
        Region { amazons: self.amazons & squares, empty: self.empty & squares }
    }

    /// The connected parts that have both an amazon and an empty square.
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

    /// The squares that touch `square`.
    pub(super) fn around(self, square: Square) -> Bitboard {
        (Bitboard::from(square).grow() & self.squares()) - square
    }

    /// Whether an arrow on `square` would part its neighbours from each other.
    pub(super) fn is_cut_by(self, square: Square) -> bool {
        let around = self.around(square);
        let Some(first) = around.first() else { return false };
        let near = Bitboard::from(first).flood(around);
        near != around && near.flood(self.squares() - square) & around != around
    }

    /// The length of a run of single steps and short shots that fills the most hemmed-in squares first.
    pub(super) fn fill_greedily(mut self) -> u32 {
        let mut run = 0;
        while let Some(mv) = self.greedy_move() {
            self = self.after(mv);
            run += 1;
        }
        run
    }

    pub(super) fn greedy_move(self) -> Option<Move> {
        let mut best = (u32::MAX, None);
        for from in self.amazons {
            for to in self.around(from) & self.empty {
                let room = self.around(to).len();
                for arrow in self.around(to) & (self.empty | from) {
                    let mv = Move::new(from, to, arrow);
                    let mut cost = 8 * self.around(arrow).len() + room;
                    if cost < best.0 && self.is_cut_by(arrow) {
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

    /// Every move with its cost, the most promising first. Each `attempt` but 0 shuffles close costs.
    pub(super) fn ordered_moves(self, attempt: u32) -> Vec<(u16, Move)> {
        let (mut as_stop, mut as_target) = ([0; 128], [0; 128]);
        for square in self.squares() {
            let room = self.around(square).len() as u16;
            let noise = noise(attempt, self.empty.len() << 8 | u32::from(square.0));
            let cut = if self.is_cut_by(square) { 128 } else { 0 };
            as_stop[square.index()] = room + noise % 8;
            as_target[square.index()] = 8 * room + cut + (noise >> 4) % 16;
        }
        let mut moves = Vec::with_capacity(64);
        for from in self.amazons {
            for to in from.queen_reach(self.empty) {
                for arrow in to.queen_reach(self.empty | from) {
                    let cost = as_stop[to.index()] + as_target[arrow.index()];
                    moves.push((cost, Move::new(from, to, arrow)));
                }
            }
        }
        // A stable sort, so that the nodes used do not depend on the standard library's version.
        moves.sort_by_key(|&(cost, _)| cost);
        moves
    }
}

/// Scrambled bits that are the same on every machine, and zero on attempt 0.
fn noise(attempt: u32, key: u32) -> u16 {
    let scramble = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    (scramble(scramble(key).wrapping_mul(scramble(attempt))) >> 16) as u16
}
