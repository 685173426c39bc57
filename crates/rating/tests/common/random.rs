//! The SplitMix64 generator, which gives the same numbers on every platform and version.

pub struct Random(pub u64);

impl Random {
    /// A uniform random number in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The random outcome of a game in which White is `lead` Elo ahead. `draws` is the probability
    /// of a draw, and half of it is taken from each side's probability of winning.
    pub fn outcome(&mut self, lead: f64, draws: f64) -> agon_rating::Outcome {
        let expected = 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
        match self.unit() - expected {
            luck if luck < -draws / 2.0 => agon_rating::Outcome::WhiteWins,
            luck if luck < draws / 2.0 => agon_rating::Outcome::Draw,
            _ => agon_rating::Outcome::BlackWins,
        }
    }
}
