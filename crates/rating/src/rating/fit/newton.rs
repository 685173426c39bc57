//! The strengths under which the games inside blocks are likeliest, by Newton's method.

mod cholesky;
mod covariance;
mod factor;
mod likelihood;
mod matrix;
mod sparse;
#[cfg(test)]
mod tests;

use super::blocks::Blocks;
use super::field::{Field, Pairing};
use super::{Advantage, MAX_BLOCK, RatingError, System};
use crate::scale::{ELO_PER_LOGIT, error95, hundredths};
use covariance::Covariance;
use factor::Factor;
use likelihood::{Likelihood, dot, lead};

/// Ordinary games take under 10 steps, and odds of a million to one about 20.
const MAX_STEPS: usize = 200;

/// Strengths in log-odds, each measured from the first player of its block.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    point: Vec<f64>,
    covariance: Covariance,
}

impl Fit {
    pub fn new(field: &Field, blocks: &Blocks, first_move: bool) -> Result<Self, RatingError> {
        let likelihood = Likelihood::new(field, blocks, first_move);
        let squares: f64 = likelihood.blocks.iter().map(|b| (b.len() as f64).powi(2)).sum();
        let size = squares.sqrt().ceil() as usize;
        if size > MAX_BLOCK {
            return Err(RatingError::TooLarge(size));
        }
        maximise(&likelihood).ok_or(RatingError::Diverged(System::BradleyTerry))
    }

    pub fn strength(&self, player: usize) -> f64 {
        self.point[player]
    }

    pub fn white_lead(&self, pairing: &Pairing) -> f64 {
        lead(&self.point, pairing)
    }

    /// Each player's variance; `None` for one that is a block by itself.
    pub fn variances(&self, anchor: Option<usize>) -> Vec<Option<f64>> {
        self.covariance.variances(anchor)
    }

    /// How many standard errors `a` is ahead of another player of its block.
    pub fn lead_in_deviations(&self, a: usize, b: usize) -> Option<f64> {
        let variance = self.covariance.between(a, b).filter(|_| a != b)?;
        Some((self.point[a] - self.point[b]) / variance.sqrt())
    }

    pub fn advantage(&self) -> Option<Advantage> {
        Some(Advantage {
            elo: hundredths(self.point.last()? * ELO_PER_LOGIT),
            error95: hundredths(error95(self.covariance.advantage?)),
        })
    }
}

/// Climbs by sparse steps while those are the cheaper kind, then by exact ones. A large field is
/// thus factored once as a rule, to confirm the summit and to give the covariance.
fn maximise(likelihood: &Likelihood) -> Option<Fit> {
    let mut point = vec![0.0; likelihood.advantage() + 1];
    let mut progress = Progress::default();
    for _ in 0..MAX_STEPS {
        let slope = likelihood.slope(&point);
        let Some(step) = sparse::step(likelihood, &slope) else { break };
        let Some(higher) = advance(likelihood, &point, &step) else { break };
        point = higher;
        if progress.ends_with(&slope.gradient, &step) {
            break;
        }
    }
    for _ in 0..MAX_STEPS {
        let slope = likelihood.slope(&point);
        let factor = Factor::new(likelihood, &slope)?;
        let step = factor.step(likelihood, &slope.gradient);
        point = advance(likelihood, &point, &step)?;
        if progress.ends_with(&slope.gradient, &step) {
            return Some(Fit { point, covariance: factor.into_covariance(likelihood) });
        }
    }
    None
}

/// The length of the last step, in standard errors.
#[derive(Default)]
struct Progress(Option<f64>);

impl Progress {
    /// Whether this step is the last. Near a summit, steps shrink fast. Tiny ones that do not are
    /// wandering over a plateau, on which the games favour no point over another.
    fn ends_with(&mut self, gradient: &[f64], step: &[f64]) -> bool {
        let length = dot(gradient, step).abs().sqrt();
        let stalled = self.0.replace(length).is_some_and(|last| length > 0.75 * last);
        length < if stalled { 1e-3 } else { 1e-6 }
    }
}

/// Takes as much of the step as it can without the likelihood falling beyond rounding.
fn advance(likelihood: &Likelihood, point: &[f64], step: &[f64]) -> Option<Vec<f64>> {
    // Gains in long matches could pay for throwing a short one so far out that its curvature
    // is lost. So no lead may do much more than double.
    let room = |p| (2.0 + lead(point, p).abs()) / lead(step, p).abs();
    let longest = likelihood.pairings.iter().map(room).fold(1.0, f64::min);
    let least = likelihood.value(point) * (1.0 + 1e-12);
    (0..64)
        .map(|halvings| longest * 0.5_f64.powi(halvings))
        .map(|share| point.iter().zip(step).map(|(x, dx)| x + share * dx).collect::<Vec<_>>())
        .find(|moved| likelihood.value(moved) >= least)
}
