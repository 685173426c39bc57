//! The likelihood of superiority (LOS): how likely it is that one engine is stronger than another.

use libm::erfc;

use super::Ratings;
use crate::scale::{ELO_PER_LOGIT, error95, round_to_hundredths};

/// One engine's lead over another. It allows for the link between the errors of their ratings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The lead in Elo, rounded to two decimals.
    pub elo: f64,
    /// Half the width of its 95% interval, rounded to two decimals.
    pub error95: f64,
    /// The likelihood, from 0 to 1, that the true lead is above 0.
    pub los: f64,
}

impl Ratings {
    /// The likelihood, from 0 to 1, that `a` is stronger than `b`.
    ///
    /// Returns `None` unless the system is Bradley-Terry, and `a` and `b` are different engines
    /// that have each won or drawn against the other, directly or through a chain of other engines.
    pub fn los(&self, a: &str, b: &str) -> Option<f64> {
        self.difference(a, b).map(|difference| difference.los)
    }

    /// How far `a` is ahead of `b`. Returns `None` where [`los`](Self::los) does.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        let (a, b) = (self.index_in_fit(a)?, self.index_in_fit(b)?);
        let (lead, variance) = self.fit.as_ref()?.difference(a, b)?;
        // Two fixed ratings have no variance, and may be equal.
        let deviations = if lead == 0.0 { 0.0 } else { lead / variance.sqrt() };
        Some(Difference {
            elo: round_to_hundredths(lead * ELO_PER_LOGIT),
            error95: round_to_hundredths(error95(variance)),
            los: erfc(-deviations / std::f64::consts::SQRT_2) / 2.0,
        })
    }
}
