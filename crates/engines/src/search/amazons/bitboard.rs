//! Sets of squares, stored in the narrowest integer that holds the board.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Operations on a set of squares that has one bit for each square. They also work on a SIMD vector
/// of such sets.
pub(super) trait SquareOps:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The number of bits from one rank to the next: 8 in a `u64`, and 11 in a `u128`. The `u128`
    /// has an unused file, which keeps a sideways shift from wrapping round to the next rank.
    const STRIDE: u32;

    /// Intersects each 64-bit word of the set with `word`.
    fn masked(self, word: u64) -> Self;

    /// Removes the leftmost file after a step to the right, which can reach that file only by
    /// wrapping round the edge.
    #[inline(always)]
    fn without_left_edge(self) -> Self {
        if Self::STRIDE == 8 { self.masked(0xfefe_fefe_fefe_fefe) } else { self }
    }

    /// Removes the rightmost file after a step to the left, which can reach that file only by
    /// wrapping round the edge.
    #[inline(always)]
    fn without_right_edge(self) -> Self {
        if Self::STRIDE == 8 { self.masked(0x7f7f_7f7f_7f7f_7f7f) } else { self }
    }

    /// These squares and all that touch them. The result may have bits outside the board.
    #[inline(always)]
    fn grow(self) -> Self {
        let row = self | (self << 1).without_left_edge() | (self >> 1).without_right_edge();
        row | row << Self::STRIDE | row >> Self::STRIDE
    }

    /// The squares that touch two or more squares of this set. The result may have bits outside the
    /// board.
    #[inline(always)]
    fn touching_two(self) -> Self {
        let (right, left) = ((self << 1).without_left_edge(), (self >> 1).without_right_edge());
        let (beside, pair) = (right | left, right & left | self & (right | left));
        let (above, below) = ((beside | self) >> Self::STRIDE, (beside | self) << Self::STRIDE);
        let in_one_row = pair >> Self::STRIDE | pair << Self::STRIDE | right & left;
        in_one_row | above & below | beside & (above | below)
    }
}

/// A single set of squares, in a `u64` or a `u128`.
pub(super) trait Bits: SquareOps + Eq + Hash + From<u8> + Into<u128> {
    /// Removes the square with the lowest index, and returns that index.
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
        impl SquareOps for $integer {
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
