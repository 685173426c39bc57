//! The log-likelihood ratio of the pentanomial models, which count the pairs worth 0, 1/2, 1, 3/2
//! and 2 points.
//!
//! A hypothesis does not fix the probabilities of the five outcomes. It only puts a constraint on
//! them. So for each hypothesis, the test uses the probabilities that meet the constraint and make
//! the observed counts likeliest.

use std::array::from_fn;

use crate::scale::{ELO_PER_LOGIT, effect_size, expected_points};

/// One number for each of the five outcomes of a pair.
type PerOutcome = [f64; 5];

/// The candidate's share of the points in each outcome.
const SHARES: PerOutcome = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A count of zero is replaced by this value. Every outcome then has a probability above zero, so
/// that the constraint of any hypothesis can be met.
const MIN_COUNT: f64 = 0.001;

/// The log-likelihood ratio of H1 to H0. `elos` is `[elo0, elo1]`. `model` computes the five
/// probabilities from the observed frequencies and the Elo of one hypothesis.
pub(super) fn llr(
    counts: [u64; 5],
    elos: [f64; 2],
    model: fn(&PerOutcome, f64) -> PerOutcome,
) -> f64 {
    if counts == [0; 5] {
        return 0.0;
    }
    let counts = counts.map(|count| (count as f64).max(MIN_COUNT));
    let total: f64 = counts.iter().sum();
    let frequencies = counts.map(|count| count / total);
    let [h0, h1] = elos.map(|elo| model(&frequencies, elo));
    dot(&counts, &from_fn(|k| (h1[k] / h0[k]).ln()))
}

/// The likeliest probabilities under which the candidate's mean share of the points is what a lead
/// of `elo` predicts.
pub(super) fn logistic(frequencies: &PerOutcome, elo: f64) -> PerOutcome {
    let mean = expected_points(elo / ELO_PER_LOGIT);
    likeliest_under(frequencies, &SHARES.map(|share| share - mean), &mut 0.0)
}

/// The likeliest probabilities whose normalized Elo is `elo`. This constraint is not linear, so the
/// function iterates. Each iteration linearises the constraint at the current probabilities, and
/// solves for new ones.
pub(super) fn normalized(frequencies: &PerOutcome, elo: f64) -> PerOutcome {
    let effect = effect_size(elo);
    let mut probabilities = [0.2; 5];
    let mut multiplier = 0.0;
    for _ in 0..10 {
        let mean = dot(&probabilities, &SHARES);
        let squares = SHARES.map(|share| (share - mean) * (share - mean));
        let variance = dot(&probabilities, &squares);
        let scale = effect / (2.0 * variance.sqrt());
        let constraint = from_fn(|k| SHARES[k] - 0.5 - scale * (variance + squares[k]));
        probabilities = likeliest_under(frequencies, &constraint, &mut multiplier);
    }
    probabilities
}

/// The likeliest probabilities under which `constraint` has a mean of 0.
///
/// Each probability is `frequency / (1 + x * constraint)`, where `x` is a Lagrange multiplier. The
/// caller passes a first guess in `x`, and gets the solution back in `x`.
fn likeliest_under(frequencies: &PerOutcome, constraint: &PerOutcome, x: &mut f64) -> PerOutcome {
    // As `x` goes from `low` to `high`, the constraint's mean falls from +inf to -inf, so the
    // solution lies between them. The loop finds it by Newton's method, and bisects whenever a
    // Newton step would leave the interval.
    let mut low = -1.0 / constraint.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let mut high = -1.0 / constraint.iter().copied().fold(f64::INFINITY, f64::min);
    if !(low < *x && *x < high) {
        *x = 0.0;
    }
    for _ in 0..200 {
        let terms = constraint.map(|c| c / (1.0 + *x * c));
        let mean = dot(frequencies, &terms);
        let newton = *x + mean / dot(frequencies, &terms.map(|term| term * term));
        if mean.abs() < 1e-14 || newton == *x {
            break;
        }
        if mean > 0.0 {
            low = *x;
        } else {
            high = *x;
        }
        let next = if low < newton && newton < high { newton } else { low.midpoint(high) };
        if next == low || next == high {
            break;
        }
        *x = next;
    }
    from_fn(|k| frequencies[k] / (1.0 + *x * constraint[k]))
}

fn dot(a: &PerOutcome, b: &PerOutcome) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_vectors() {
        let table = include_str!("../../tests/vectors/sprt.csv");
        let mut rows = csv::Reader::from_reader(table.as_bytes()).into_records().peekable();
        assert!(rows.peek().is_some());
        for row in rows.map(Result::unwrap) {
            let number = |column: usize| row[column].parse::<f64>().unwrap();
            let model = if &row[7] == "logistic" { logistic } else { normalized };
            let found = llr(from_fn(|k| number(k) as u64), [number(5), number(6)], model);
            assert!((found - number(8)).abs() < 1e-4, "{row:?}: {found}");
        }
    }

    #[test]
    fn probabilities_are_a_distribution_at_every_extreme() {
        const COUNTS: [f64; 4] = [MIN_COUNT, 1.0, 300.0, 1e6];
        for code in 0..COUNTS.len().pow(5) {
            let counts: PerOutcome = from_fn(|k| COUNTS[code >> (2 * k) & 3]);
            let frequencies = counts.map(|count| count / counts.iter().sum::<f64>());
            for elo in [-200.0, -10.0, 0.0, 200.0] {
                for probabilities in [logistic(&frequencies, elo), normalized(&frequencies, elo)] {
                    let total: f64 = probabilities.iter().sum();
                    let valid =
                        probabilities.iter().all(|&c| c > 0.0) && (total - 1.0).abs() < 1e-5;
                    assert!(valid, "{counts:?} at {elo}: {probabilities:?}");
                }
            }
        }
    }
}
