//! The log-likelihood ratio of the margin model.
//!
//! The *value* of a pair is the sum of `GameResult::value` for its two games. The model assumes
//! that these values are normally distributed, with an unknown standard deviation.

use crate::scale::effect_size;

/// With fewer pairs than this, the standard deviation is too uncertain, so the ratio stays 0.
const MIN_PAIRS: u64 = 30;

/// Running sums of the pairs' values.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margins {
    pairs: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Margins {
    pub fn add(&mut self, value: f64) {
        self.pairs += 1;
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    /// The log-likelihood ratio of H1 to H0. `elos` is `[elo0, elo1]`.
    pub fn llr(&self, elos: [f64; 2]) -> f64 {
        if self.pairs < MIN_PAIRS {
            return 0.0;
        }
        let pairs = self.pairs as f64;
        let norm = (pairs * self.sum_of_squares).sqrt();
        let mean = if norm > 0.0 { self.sum / norm } else { 0.0 };
        let [h0, h1] = elos.map(|elo| log_likelihood(mean, effect_size(elo)));
        pairs * (h1 - h0)
    }
}

/// The log-likelihood per pair, up to a constant, if the true mean is `effect` standard deviations.
///
/// The standard deviation is unknown, so the one that maximises the likelihood is used. `mean` is
/// the mean of the pairs' values, divided by their root mean square.
fn log_likelihood(mean: f64, effect: f64) -> f64 {
    let agreement = effect * mean;
    let inverse_deviation = (agreement + (agreement * agreement + 4.0).sqrt()) / 2.0;
    inverse_deviation.ln() + (agreement * inverse_deviation - effect * effect) / 2.0
}
