//! A set of squares as the bits of an integer, and the eight directions.

use std::{fmt, ops};

use crate::square::{MAX_SIZE, STRIDE, Square};

/// One of the eight directions in which a piece can slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(pub(crate) u8);

impl Direction {
    /// Every direction.
    pub const ALL: [Direction; 8] = {
        use Direction as D;
        [D(0), D(1), D(2), D(3), D(4), D(5), D(6), D(7)]
    };

    /// The change in file and rank for one step. The first four directions increase the square's
    /// index, and the last four decrease it.
    #[inline]
    pub(crate) const fn step(self) -> (i8, i8) {
        [(1, 0), (-1, 1), (0, 1), (1, 1), (-1, 0), (1, -1), (0, -1), (-1, -1)][self.0 as usize & 7]
    }

    /// The change in a square's index for one step.
    #[inline]
    pub(crate) const fn offset(self) -> i8 {
        self.step().0 + self.step().1 * STRIDE as i8
    }
}

/// A set of squares. The operators are `&` (intersection), `|` (union), `^` (symmetric difference)
/// and `-` (difference).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub(crate) u128);

impl Bitboard {
    /// No squares.
    pub const EMPTY: Bitboard = Bitboard(0);

    const FULL: Bitboard = Bitboard::board(MAX_SIZE);

    /// Every square of a board with `size` squares a side.
    pub(crate) const fn board(size: u8) -> Bitboard {
        let (mut bits, mut rank) = (0, 0);
        while rank < size {
            bits |= ((1 << size) - 1) << (rank * STRIDE);
            rank += 1;
        }
        Bitboard(bits)
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether `square` is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether the two sets share a square.
    #[inline]
    pub const fn intersects(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    /// The first square, in the order `a1`, `b1`, ..., `j10`.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square(self.0.trailing_zeros() as u8)) }
    }

    /// Moves every square one step in `direction`. Squares that leave the 10x10 board are dropped.
    #[inline]
    pub const fn shift(self, direction: Direction) -> Bitboard {
        let offset = direction.offset();
        Bitboard(if offset > 0 { self.0 << offset } else { self.0 >> -offset } & Self::FULL.0)
    }

    /// These squares and every square next to one of them, diagonal neighbours included.
    #[inline]
    pub const fn grow(self) -> Bitboard {
        let row = self.0 | self.0 << 1 | self.0 >> 1;
        Bitboard((row | row << STRIDE | row >> STRIDE) & Self::FULL.0)
    }

    /// Flood fill: these squares, and all squares of `within` that are connected to them.
    #[inline]
    pub fn flood(mut self, within: Bitboard) -> Bitboard {
        loop {
            let grown = self | (self.grow() & within);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// The connected groups of the set. Squares that touch at a corner are connected.
    pub(crate) fn groups(mut self) -> impl Iterator<Item = Bitboard> {
        std::iter::from_fn(move || {
            let group = Bitboard::from(self.first()?).flood(self);
            self ^= group;
            Some(group)
        })
    }

    /// The squares of `empty` that a queen on any of these squares reaches in one move.
    #[inline]
    pub fn queen_reach(self, empty: Bitboard) -> Bitboard {
        let mut reach = 0;
        for step in [1, STRIDE - 1, STRIDE, STRIDE + 1] {
            let (mut up, mut down) = (self.0, self.0);
            while up | down != 0 {
                up = up << step & empty.0;
                down = down >> step & empty.0;
                reach |= up | down;
            }
        }
        Bitboard(reach)
    }

    /// Rotates or reflects the set on a board with `size` squares a side.
    ///
    /// `symmetry` is from 0 to 7. Its lowest bit swaps left and right, the next swaps top and
    /// bottom, and the highest then swaps files with ranks.
    pub(crate) fn reflect(self, symmetry: u8, size: u8) -> Bitboard {
        let flip = |line, bit: u8| if symmetry & bit == 0 { line } else { size - 1 - line };
        let image = |square: Square| {
            let (file, rank) = (flip(square.file(), 1), flip(square.rank(), 2));
            if symmetry & 4 == 0 { Square::at(file, rank) } else { Square::at(rank, file) }
        };
        self.into_iter().map(image).collect()
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Bitboard>> ops::$Op<T> for Bitboard {
            type Output = Bitboard;

            #[inline]
            fn $op(self, other: T) -> Bitboard {
                let ($a, $b) = (self.0, other.into().0);
                Bitboard($bits)
            }
        }

        impl<T: Into<Bitboard>> ops::$Assign<T> for Bitboard {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Bitboard`], in the order `a1`, `b1`, ..., `j10`.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}
