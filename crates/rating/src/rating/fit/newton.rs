//! Maximises the likelihood by Newton's method.

use std::sync::Arc;

use super::conjugate_gradient;
use super::covariance::Covariance;
use super::information::FactoredInformation;
use super::likelihood::{Likelihood, dot, lead};
use crate::rating::blocks::Blocks;
use crate::rating::game_totals::{GameTotals, Pairing};
use crate::rating::{Advantage, MAX_BLOCK, RatingError, System};
use crate::scale::{ELO_PER_LOGIT, error95, round_to_hundredths};

/// The largest number of Newton steps in each of the two phases of `maximise`. Ordinary results
/// need fewer than 10 steps, and a score of a million wins to one needs about 20.
const MAX_STEPS: usize = 200;

/// The fitted strengths in log-odds, each measured from the first engine of its block.
#[derive(Clone, Debug)]
pub(in crate::rating) struct Fit {
    pub(super) parameters: Vec<f64>,
    pub covariance: Arc<Covariance>,
}

impl Fit {
    pub fn new(
        totals: &GameTotals,
        blocks: &Blocks,
        first_move: bool,
    ) -> Result<Self, RatingError> {
        let likelihood = Likelihood::new(totals, blocks, first_move);
        let squares: f64 = likelihood.blocks.iter().map(|b| (b.len() as f64).powi(2)).sum();
        let size = squares.sqrt().ceil() as usize;
        if size > MAX_BLOCK {
            return Err(RatingError::TooLarge(size));
        }
        maximise(&likelihood).ok_or(RatingError::Diverged(System::BradleyTerry))
    }

    pub fn strength(&self, engine: usize) -> f64 {
        self.parameters[engine]
    }

    pub fn white_lead(&self, pairing: &Pairing) -> f64 {
        lead(&self.parameters, pairing)
    }

    /// The lead of `a` over `b` and its variance, if they are different engines of one block.
    pub fn difference(&self, a: usize, b: usize) -> Option<(f64, f64)> {
        let variance = self.covariance.between(a, b).filter(|_| a != b)?;
        Some((self.parameters[a] - self.parameters[b], variance))
    }

    pub fn advantage(&self) -> Option<Advantage> {
        Some(Advantage {
            elo: round_to_hundredths(self.parameters.last()? * ELO_PER_LOGIT),
            error95: round_to_hundredths(error95(self.covariance.advantage?)),
        })
    }
}

/// Finds the parameters with the highest likelihood, or returns `None` if Newton's method does not
/// converge.
///
/// The first phase computes each Newton step by conjugate gradients, for as long as that is cheaper
/// than factoring the information matrix. The second phase factors the matrix for each step.
///
/// With many engines, the first phase usually reaches the maximum. The second phase then needs only
/// one step, which confirms the maximum and gives the covariance.
fn maximise(likelihood: &Likelihood) -> Option<Fit> {
    let mut parameters = likelihood.start();
    let mut convergence = Convergence::default();
    for _ in 0..MAX_STEPS {
        let derivatives = likelihood.derivatives(&parameters);
        // Far from the maximum, a rough step does as well as an exact one.
        let Some(step) = conjugate_gradient::step(likelihood, &derivatives, 1e-3) else { break };
        let Some(improved) = line_search(likelihood, &parameters, &step) else { break };
        parameters = improved;
        if convergence.is_last_step(&derivatives.gradient, &step) {
            break;
        }
    }
    for _ in 0..MAX_STEPS {
        let derivatives = likelihood.derivatives(&parameters);
        let factor = FactoredInformation::new(likelihood, &derivatives)?;
        let step = factor.step(likelihood, &derivatives.gradient);
        parameters = line_search(likelihood, &parameters, &step)?;
        if convergence.is_last_step(&derivatives.gradient, &step) {
            let covariance = Arc::new(factor.into_covariance(likelihood));
            return Some(Fit { parameters, covariance });
        }
    }
    None
}

/// Detects convergence. It holds the length of the previous step, in standard errors.
#[derive(Default)]
struct Convergence(Option<f64>);

impl Convergence {
    /// Whether this step is small enough to be the last.
    ///
    /// Near a maximum, steps shrink quickly. If small steps stop shrinking, the likelihood is flat
    /// there, so a looser tolerance applies.
    fn is_last_step(&mut self, gradient: &[f64], step: &[f64]) -> bool {
        let length = dot(gradient, step).abs().sqrt();
        let stalled = self.0.replace(length).is_some_and(|last| length > 0.75 * last);
        length < if stalled { 1e-3 } else { 1e-6 }
    }
}

/// Halves the step until it does not lower the likelihood by more than a rounding error, and
/// returns the new parameters.
fn line_search(likelihood: &Likelihood, parameters: &[f64], step: &[f64]) -> Option<Vec<f64>> {
    // A long step can give one pairing an extreme lead, even while it raises the total likelihood.
    // That pairing's weight in the information matrix would then vanish. So a step may change a
    // lead of size `x` by at most `x + 2`.
    let max_fraction = |p| (2.0 + lead(parameters, p).abs()) / lead(step, p).abs();
    let first_fraction = likelihood.pairings.iter().map(max_fraction).fold(1.0, f64::min);
    let min_likelihood = likelihood.value(parameters) * (1.0 + 1e-12);
    (0..64)
        .map(|halvings| first_fraction * 0.5_f64.powi(halvings))
        .map(|fraction| {
            parameters.iter().zip(step).map(|(x, dx)| x + fraction * dx).collect::<Vec<_>>()
        })
        .find(|moved| likelihood.value(moved) >= min_likelihood)
}
