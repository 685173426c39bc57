//! Sets of squares from several positions at once, one in each lane of a SIMD register.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

use super::bitboard::SquareOps;

/// The number of positions that fill the widest registers.
pub(super) const BATCH: usize = 8;

/// One number for each position, in the low half of its 64-bit lane. The high half is unused.
pub(super) type Counts<S> = <S as Simd>::i32s;

/// A set of squares for each position, split into its low and high 64 bits. `WIDE` means that the
/// sets have 128 bits, and `high` is used only then.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd, const WIDE: bool> {
    low: S::u64s,
    high: S::u64s,
}

impl<S: Simd, const WIDE: bool> Lanes<S, WIDE> {
    /// Loads one set into each lane, beginning with the set at index `start`.
    #[inline(always)]
    pub(super) fn load(simd: S, [low, high]: &[[u64; BATCH]; 2], start: usize) -> Self {
        let (low, high) = (&low[start..][..S::u64s::LEN], &high[start..][..S::u64s::LEN]);
        Lanes { low: S::u64s::from_slice(simd, low), high: S::u64s::from_slice(simd, high) }
    }

    #[inline(always)]
    pub(super) fn len(self) -> Counts<S> {
        if WIDE { self.low.count_ones() + self.high.count_ones() } else { self.low.count_ones() }
            .bitcast()
    }

    /// Whether any of the sets is not empty.
    #[inline(always)]
    pub(super) fn any(self) -> bool {
        !if WIDE { self.low | self.high } else { self.low }.simd_eq(0).all_true()
    }

    /// Each set without its first square.
    #[inline(always)]
    pub(super) fn without_first(self) -> Self {
        let high = self.low.simd_eq(0).select(self.high & (self.high - 1), self.high);
        Lanes { low: self.low & (self.low - 1), high }
    }
}

/// Extracts the number in `lane`.
#[inline(always)]
pub(super) fn count_in<S: Simd>(counts: Counts<S>, lane: usize) -> i32 {
    counts.bitcast::<S::u64s>()[lane] as i32
}

impl<S: Simd, const WIDE: bool> SquareOps for Lanes<S, WIDE> {
    const STRIDE: u32 = if WIDE { u128::STRIDE } else { u64::STRIDE };

    #[inline(always)]
    fn masked(self, word: u64) -> Self {
        Lanes { low: self.low & word, high: self.high & word }
    }
}

macro_rules! operator {
    ($Op:ident, fn $op:ident($this:ident $(, $other:ident: $Other:ty)?) => $low:expr, $high:expr) => {
        impl<S: Simd, const WIDE: bool> $Op$(<$Other>)? for Lanes<S, WIDE> {
            type Output = Self;

            #[inline(always)]
            fn $op($this $(, $other: $Other)?) -> Self {
                Lanes { low: $low, high: if WIDE { $high } else { $this.high } }
            }
        }
    };
}

operator!(BitAnd, fn bitand(self, other: Self) => self.low & other.low, self.high & other.high);
operator!(BitOr, fn bitor(self, other: Self) => self.low | other.low, self.high | other.high);
operator!(BitXor, fn bitxor(self, other: Self) => self.low ^ other.low, self.high ^ other.high);
operator!(Not, fn not(self) => !self.low, !self.high);
operator!(Shl, fn shl(self, bits: u32) => self.low << bits, self.high << bits | self.low >> (64 - bits));
operator!(Shr, fn shr(self, bits: u32) =>
    if WIDE { self.low >> bits | self.high << (64 - bits) } else { self.low >> bits }, self.high >> bits);
