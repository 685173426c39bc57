//! The likelihood of superiority (LOS): how likely it is that one engine is stronger than another.

use libm::erfc;

use super::Ratings;

impl Ratings {
    /// The likelihood, from 0 to 1, that `a` is stronger than `b`.
    ///
    /// Returns `None` unless the system is Bradley-Terry, and `a` and `b` are different engines
    /// that have each won or drawn against the other, directly or through a chain of other engines.
    pub fn los(&self, a: &str, b: &str) -> Option<f64> {
        let find = |name: &str| self.names.binary_search_by(|other| other.as_str().cmp(name)).ok();
        let deviations = self.fit.as_ref()?.lead_in_deviations(find(a)?, find(b)?)?;
        Some(erfc(-deviations / std::f64::consts::SQRT_2) / 2.0)
    }
}
