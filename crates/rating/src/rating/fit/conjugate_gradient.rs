//! A Newton step by conjugate gradients, which in a large field costs far less than a factor.

use super::likelihood::{Likelihood, Slope, dot, lead, spread};

/// Roughly how much of a block's size cubed a factorisation gets through while an iteration here
/// handles one pairing.
const FACTOR_SPEED: usize = 100;

/// The Newton step, or `None` if a factorisation would be the quicker way to it.
pub(super) fn step(likelihood: &Likelihood, slope: &Slope) -> Option<Vec<f64>> {
    let cubes: u64 = likelihood.blocks.iter().map(|block| (block.len() as u64).pow(3)).sum();
    let iteration_cost = FACTOR_SPEED * (likelihood.pairings.len() + slope.gradient.len());
    let weighted = || likelihood.pairings.iter().zip(&slope.weights);
    let advantage = likelihood.advantage();

    let mut diagonal = vec![f64::MIN_POSITIVE; advantage + 1];
    diagonal[advantage] = slope.prior;
    for (pairing, weight) in weighted() {
        for index in [pairing.white, pairing.black, advantage] {
            diagonal[index] += weight;
        }
    }
    let scale = |vector: &[f64]| -> Vec<f64> {
        vector.iter().zip(&diagonal).map(|(entry, diagonal)| entry / diagonal).collect()
    };

    let mut step = vec![0.0; advantage + 1];
    let mut residual = slope.gradient.clone();
    let mut direction = scale(&residual);
    let mut size = dot(&residual, &direction);
    let tolerance = size * 1e-12;
    for _ in 0..cubes / iteration_cost as u64 {
        if size <= tolerance {
            return Some(step);
        }
        let mut image = vec![0.0; step.len()];
        image[advantage] = slope.prior * direction[advantage];
        for (pairing, weight) in weighted() {
            spread(&mut image, pairing, weight * lead(&direction, pairing));
        }
        likelihood.hold_fixed(&mut image);

        let length = size / dot(&direction, &image);
        for index in 0..step.len() {
            step[index] += length * direction[index];
            residual[index] -= length * image[index];
        }
        let scaled = scale(&residual);
        let previous = std::mem::replace(&mut size, dot(&residual, &scaled));
        for (direction, scaled) in direction.iter_mut().zip(scaled) {
            *direction = scaled + *direction * size / previous;
        }
    }
    None
}
