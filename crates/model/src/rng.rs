//! Seeded random numbers. Stored events depend on the exact numbers, so these algorithms must never
//! change.

use agon_rules::Position;

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// A generator whose numbers depend on `seed` alone.
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    /// A generator for a player's choice of move. Its numbers depend only on `seed` and `position`,
    /// not on the moves that led there.
    pub fn for_position(seed: u64, position: &Position) -> Rng {
        Rng(derive_seed(seed, position.to_string().as_bytes()))
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// A number in `0..n`, uniform to within `n / 2^64`; 0 if `n` is 0.
    #[inline]
    pub fn below(&mut self, n: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(n)) >> 64) as u64
    }
}

/// Derives a seed for the purpose that `label` names. Different labels give unrelated seeds.
pub fn derive_seed(seed: u64, label: &[u8]) -> u64 {
    label.chunks(8).fold(mix(seed, label.len() as u64), |state, chunk| {
        mix(state, chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    })
}

/// Like [`derive_seed`], but the label is a number.
#[inline]
pub fn mix(seed: u64, number: u64) -> u64 {
    Rng(Rng(seed).next_u64() ^ number).next_u64()
}

/// The place of `index` in a seeded shuffle of `0..length`.
///
/// The shuffled list is never built. A Feistel network permutes the numbers below the next power of
/// four, and is applied again until its result is below `length`.
pub fn shuffled(mut index: u64, length: u64, seed: u64) -> u64 {
    assert!(index < length);
    let half = (length.ilog2() + 1).div_ceil(2);
    let mask = (1 << half) - 1;
    loop {
        let (mut high, mut low) = (index >> half, index & mask);
        for round in 0..6 {
            (high, low) = (low, high ^ (mix(seed, low << 3 | round) & mask));
        }
        index = high << half | low;
        if index < length {
            return index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!(
            [rng.next_u64(), rng.next_u64()],
            [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]
        );
        assert_eq!(Rng::new(0).below(1000), 883);
    }

    #[test]
    fn derived_seeds_never_change() {
        assert_eq!(derive_seed(1, b"a longer label"), 0x409c_4de0_d4ef_c55d);
        assert_ne!(derive_seed(1, b"a"), derive_seed(1, b"a\0"));
    }

    #[test]
    fn a_shuffle_is_a_permutation() {
        for length in [1, 2, 3, 4, 13, 64, 1000] {
            let mut images: Vec<_> = (0..length).map(|index| shuffled(index, length, 7)).collect();
            assert!(length < 13 || !images.is_sorted());
            images.sort_unstable();
            assert!(images.into_iter().eq(0..length));
        }
    }
}
