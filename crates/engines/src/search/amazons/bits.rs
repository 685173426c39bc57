//! Sets of squares in the narrowest integer that holds the board.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of squares, a bit to each, or several such sets side by side.
pub(super) trait Squares:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Bits from one rank to the next: 8 in one word, or 11 in two, where a spare file catches the steps off
    /// the side.
    const STRIDE: u32;

    /// The squares that are in `word`, which is repeated as often as needed.
    fn masked(self, word: u64) -> Self;

    /// Without the squares on which a step to the right lands only by wrapping round the edge.
    #[inline(always)]
    fn off_left_edge(self) -> Self {
        if Self::STRIDE == 8 { self.masked(0xfefe_fefe_fefe_fefe) } else { self }
    }

    /// The same for a step to the left.
    #[inline(always)]
    fn off_right_edge(self) -> Self {
        if Self::STRIDE == 8 { self.masked(0x7f7f_7f7f_7f7f_7f7f) } else { self }
    }

    /// The squares and those that touch them, with stray bits off the board.
    #[inline(always)]
    fn grow(self) -> Self {
        let row = self | (self << 1).off_left_edge() | (self >> 1).off_right_edge();
        row | row << Self::STRIDE | row >> Self::STRIDE
    }

    /// The squares that touch two or more of these, with stray bits off the board.
    #[inline(always)]
    fn touching_two(self) -> Self {
        let (right, left) = ((self << 1).off_left_edge(), (self >> 1).off_right_edge());
        let (beside, pair) = (right | left, right & left | self & (right | left));
        let (above, below) = ((beside | self) >> Self::STRIDE, (beside | self) << Self::STRIDE);
        let in_one_row = pair >> Self::STRIDE | pair << Self::STRIDE | right & left;
        in_one_row | above & below | beside & (above | below)
    }
}

/// One set of squares.
pub(super) trait Bits: Squares + Eq + Hash + From<u8> + Into<u128> {
    /// Removes the first square and gives its index.
    fn pop(&mut self) -> Option<u8>;

    #[inline(always)]
    fn at(index: u8) -> Self {
        Self::from(1) << index.into()
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::from(0)
    }

    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.pop())
    }
}

macro_rules! bits {
    ($integer:ty, $stride:expr) => {
        impl Squares for $integer {
            const STRIDE: u32 = $stride;

            #[inline(always)]
            fn masked(self, word: u64) -> Self {
                self & Self::MAX / Self::from(u64::MAX) * Self::from(word)
            }
        }

        impl Bits for $integer {
            #[inline(always)]
            fn pop(&mut self) -> Option<u8> {
                let first = (*self != 0).then(|| self.trailing_zeros() as u8)?;
                *self &= *self - 1;
                Some(first)
            }
        }
    };
}

bits!(u64, 8);
bits!(u128, 11);
