//! Finds the squares that a sliding piece reaches, and checks the path of a slide.

use crate::{Bitboard, Direction, IllegalMove, Square, square::STRIDE};

/// For each square and direction, the squares from there to the edge of the largest board.
static RAYS: [[u128; 8]; 128] = {
    let mut rays = [[0; 8]; 128];
    let mut i = 0;
    while i < 128 * 8 {
        let mut square = Bitboard(1 << (i / 8));
        while !square.is_empty() {
            square = square.shift(Direction::ALL[i % 8]);
            rays[i / 8][i % 8] |= square.0;
        }
        i += 1;
    }
    rays
};

impl Square {
    /// The squares of `empty` that a queen on this square reaches in one move.
    #[inline]
    pub fn queen_reach(self, empty: Bitboard) -> Bitboard {
        Direction::ALL
            .into_iter()
            .fold(Bitboard::EMPTY, |all, direction| all | self.ray(direction, empty))
    }

    /// The square on which a piece stops if it slides from here over `empty` as far as it can.
    /// Returns `None` if it cannot move.
    #[inline]
    pub fn slide(self, direction: Direction, empty: Bitboard) -> Option<Square> {
        let ray = self.ray(direction, empty);
        if direction.offset() > 0 {
            ray.0.checked_ilog2().map(|bit| Square(bit as u8))
        } else {
            ray.first()
        }
    }

    /// The squares of `empty` in a line from this square in `direction`. The line stops before the
    /// first blocked square.
    #[inline]
    fn ray(self, direction: Direction, empty: Bitboard) -> Bitboard {
        let ray = RAYS[self.index()][usize::from(direction.0 & 7)];
        let blockers = ray & !empty.0;
        let before_blocker = if direction.offset() > 0 {
            blockers.wrapping_sub(1)
        } else {
            u128::MAX << (blockers | 1).ilog2()
        };
        Bitboard(ray & empty.0 & before_blocker)
    }

    /// Checks that a straight line of empty squares leads from this square to `to`, and returns the
    /// line's direction.
    pub(crate) fn check_path(self, to: Square, empty: Bitboard) -> Result<Direction, IllegalMove> {
        let from = self;
        let files = to.file() as i8 - from.file() as i8;
        let ranks = to.rank() as i8 - from.rank() as i8;
        let offset = files.signum() + ranks.signum() * STRIDE as i8;
        let direction = Direction::ALL.into_iter().find(|direction| direction.offset() == offset);
        let direction = direction.ok_or(IllegalMove::NoDistance(from))?;
        if files != 0 && ranks != 0 && files.abs() != ranks.abs() {
            return Err(IllegalMove::NotStraight { from, to });
        }
        let mut at = from;
        while at != to {
            at = Square(at.0.wrapping_add_signed(offset));
            if !empty.contains(at) {
                return Err(IllegalMove::Blocked { from, to, at });
            }
        }
        Ok(direction)
    }

    /// Checks that the square is on a board with `size` squares a side.
    pub(crate) fn check_on_board(self, size: u8) -> Result<(), IllegalMove> {
        let on_board = self.file() < size && self.rank() < size;
        if on_board { Ok(()) } else { Err(IllegalMove::OffBoard(self)) }
    }
}
