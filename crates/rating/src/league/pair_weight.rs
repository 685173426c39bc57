//! How much a pair of games is expected to tell.

/// The information that a pair is expected to give on a lead that is known with this `variance`.
pub(super) fn pair_weight(lead: f64, variance: f64) -> f64 {
    // The usual approximation to the mean of a logistic curve over a normal distribution.
    let spread = 1.0 + std::f64::consts::FRAC_PI_8 * variance;
    // Two games at a lead of `x` give `1 / (1 + cosh x)`. A few terms of the series are enough to
    // compare pairs, and are much faster.
    let square = lead * lead / spread;
    let terms = [1.0 / 40320.0, 1.0 / 720.0, 1.0 / 24.0, 0.5, 2.0];
    1.0 / (spread.sqrt() * terms.iter().fold(0.0, |sum, term| sum * square + term))
}
