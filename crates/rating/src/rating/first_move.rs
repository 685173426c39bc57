//! The advantage of moving first.

/// The estimated advantage of moving first, rounded to two decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advantage {
    /// White's advantage in Elo.
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub error95: f64,
}
