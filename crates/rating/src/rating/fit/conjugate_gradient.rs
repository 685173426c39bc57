//! Finds a Newton step by conjugate gradients, which for many engines is far cheaper than a
//! factorisation.

use super::likelihood::{Derivatives, Likelihood, add_lead_gradient, dot, lead};

/// A rough cost of processing one pairing in one iteration. On the same scale, factoring a block of
/// `n` engines costs `n^3`.
const PAIRING_COST: usize = 100;

/// Returns the Newton step. Gives up and returns `None` once the iterations have cost about as much
/// as a factorisation would.
///
/// The step may leave this `share` of the squared residual, and leaves less near the maximum.
pub(super) fn step(
    likelihood: &Likelihood,
    derivatives: &Derivatives,
    share: f64,
) -> Option<Vec<f64>> {
    let factorisation_cost: u64 =
        likelihood.blocks.iter().map(|block| (block.len() as u64).pow(3)).sum();
    let iteration_cost = PAIRING_COST * (likelihood.pairings.len() + derivatives.gradient.len());
    let weighted = || likelihood.pairings.iter().zip(&derivatives.weights);
    let advantage = likelihood.advantage_index();

    let mut diagonal = vec![f64::MIN_POSITIVE; advantage + 1];
    diagonal[advantage] = derivatives.prior;
    for (pairing, weight) in weighted() {
        for index in [pairing.white, pairing.black, advantage] {
            diagonal[index] += weight;
        }
    }
    likelihood.starts.iter().for_each(|&(engine, _, weight)| diagonal[engine] += weight);
    let precondition = |vector: &[f64]| -> Vec<f64> {
        vector.iter().zip(&diagonal).map(|(entry, diagonal)| entry / diagonal).collect()
    };

    let mut step = vec![0.0; advantage + 1];
    let mut residual = derivatives.gradient.clone();
    let mut direction = precondition(&residual);
    let mut residual_norm = dot(&residual, &direction);
    let tolerance = residual_norm * share.min(residual_norm.max(1e-8));
    for _ in 0..factorisation_cost / iteration_cost as u64 {
        if residual_norm <= tolerance {
            return Some(step);
        }
        let mut product = vec![0.0; step.len()];
        product[advantage] = derivatives.prior * direction[advantage];
        for (pairing, weight) in weighted() {
            add_lead_gradient(&mut product, pairing, weight * lead(&direction, pairing));
        }
        for &(engine, _, weight) in &likelihood.starts {
            product[engine] += weight * direction[engine];
        }
        likelihood.zero_fixed(&mut product);

        let length = residual_norm / dot(&direction, &product);
        for index in 0..step.len() {
            step[index] += length * direction[index];
            residual[index] -= length * product[index];
        }
        let preconditioned = precondition(&residual);
        let previous = std::mem::replace(&mut residual_norm, dot(&residual, &preconditioned));
        for (direction, preconditioned) in direction.iter_mut().zip(preconditioned) {
            *direction = preconditioned + *direction * residual_norm / previous;
        }
    }
    None
}
