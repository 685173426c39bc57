//! Finds the queen moves from a whole set of squares at once, by a Kogge-Stone fill.

use super::bitboard::SquareOps;

/// Masks that are computed once from the empty squares, and are then reused to find the queen moves
/// from any set of squares.
pub(super) struct QueenMoves<B> {
    /// For each line (the rank, the file and the two diagonals) and each of its two directions, the
    /// squares on which a slide of 1, 2 or 4 squares may land.
    landings: [[[B; 3]; 2]; 4],
}

impl<B: SquareOps> QueenMoves<B> {
    const STEPS: [u32; 4] = [1, B::STRIDE - 1, B::STRIDE, B::STRIDE + 1];

    #[inline(always)]
    pub(super) fn new(empty: B) -> QueenMoves<B> {
        let (right, left) = (empty.without_left_edge(), empty.without_right_edge());
        let open = [[right, left], [left, right], [empty, empty], [right, left]];
        let mut landings = [[[empty; 3]; 2]; 4];
        for line in 0..4 {
            let ([up, down], step) = (open[line], Self::STEPS[line]);
            let (up_2, down_2) = (up & up << step, down & down >> step);
            landings[line] = [
                [up, up_2, up_2 & up_2 << (2 * step)],
                [down, down_2, down_2 & down_2 >> (2 * step)],
            ];
        }
        QueenMoves { landings }
    }

    /// The empty squares that a queen on any square of `from` reaches in one move.
    #[inline(always)]
    pub(super) fn reach(&self, from: B) -> B {
        self.along(0, from) | self.along(1, from) | self.along(2, from) | self.along(3, from)
    }

    /// Extends each player's squares by one queen move.
    #[inline(always)]
    pub(super) fn spread(&self, [own, other]: [B; 2]) -> [B; 2] {
        [own | self.reach(own), other | self.reach(other)]
    }

    #[inline(always)]
    fn along(&self, line: usize, from: B) -> B {
        let ([ups, downs], step) = (&self.landings[line], Self::STEPS[line]);
        let (mut up, mut down) = (from << step & ups[0], from >> step & downs[0]);
        for doubling in 0..3 {
            up = up | up << (step << doubling) & ups[doubling];
            down = down | down >> (step << doubling) & downs[doubling];
        }
        // The loop covers slides of up to 8 squares, but the largest board needs 9.
        if B::STRIDE > 8 {
            up | down | up << step & ups[0] | down >> step & downs[0]
        } else {
            up | down
        }
    }
}
