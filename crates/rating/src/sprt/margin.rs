//! The likelihood ratio from the margins of the pairs, taken as normal with unknown deviation.

use crate::scale::effect_size;

/// With fewer pairs than this, their deviation is too uncertain to judge by.
const MIN_PAIRS: u64 = 30;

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

/// A pair's log-likelihood, but for a constant, at the likeliest deviation for which mean over
/// deviation is `effect`. The values are scaled to a mean square of 1.
fn log_likelihood(mean: f64, effect: f64) -> f64 {
    let agreement = effect * mean;
    let inverse_deviation = (agreement + (agreement * agreement + 4.0).sqrt()) / 2.0;
    inverse_deviation.ln() + (agreement * inverse_deviation - effect * effect) / 2.0
}
