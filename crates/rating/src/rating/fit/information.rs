//! The Cholesky factor of the information, which gives exact Newton steps and the covariance.
//!
//! Only White's advantage ties blocks together. So each block is factored alone, and the
//! advantage is eliminated last.

use super::cholesky::Cholesky;
use super::covariance::Covariance;
use super::likelihood::{Likelihood, Slope, dot, spread};
use super::matrix::Matrix;

pub(super) struct Factor {
    /// A lower triangle for each block.
    lower: Vec<Cholesky>,
    /// How the best point moves when the advantage is raised by 1; zero if that is held.
    drift: Vec<f64>,
    advantage_variance: f64,
}

impl Factor {
    /// `None` if rounding has left the information short of positive definite.
    pub fn new(likelihood: &Likelihood, slope: &Slope) -> Option<Self> {
        let lower =
            information(likelihood, slope).into_iter().map(Cholesky::new).collect::<Option<_>>()?;
        let drift = vec![0.0; slope.gradient.len()];
        let mut factor = Self { lower, drift, advantage_variance: 0.0 };
        if likelihood.first_move {
            factor.eliminate_advantage(likelihood, slope);
        }
        Some(factor)
    }

    fn eliminate_advantage(&mut self, likelihood: &Likelihood, slope: &Slope) {
        let mut coupling = vec![0.0; self.drift.len()];
        for (pairing, &weight) in likelihood.pairings.iter().zip(&slope.weights) {
            spread(&mut coupling, pairing, weight);
        }
        likelihood.hold_fixed(&mut coupling);
        self.drift = self.solve_blocks(likelihood, &coupling);
        self.drift.iter_mut().for_each(|entry| *entry = -*entry);
        self.drift[likelihood.advantage()] = 1.0;
        self.advantage_variance = 1.0 / (slope.prior + dot(&coupling, &self.drift).max(0.0));
    }

    /// The Newton step for this gradient.
    pub fn step(&self, likelihood: &Likelihood, gradient: &[f64]) -> Vec<f64> {
        let advantage_step = dot(gradient, &self.drift) * self.advantage_variance;
        let mut step = self.solve_blocks(likelihood, gradient);
        for (entry, drift) in step.iter_mut().zip(&self.drift) {
            *entry += advantage_step * drift;
        }
        step
    }

    fn solve_blocks(&self, likelihood: &Likelihood, vector: &[f64]) -> Vec<f64> {
        let mut solution = vec![0.0; vector.len()];
        for (members, lower) in likelihood.blocks.iter().zip(&self.lower) {
            let mut part: Vec<f64> = members.iter().map(|&player| vector[player]).collect();
            lower.solve(&mut part);
            for (row, &player) in members.iter().enumerate() {
                solution[player] = part[row];
            }
        }
        solution
    }

    pub fn into_covariance(self, likelihood: &Likelihood) -> Covariance {
        let deviation = self.advantage_variance.sqrt();
        let root = |(lower, members): (Cholesky, &&[usize])| {
            let mut root = lower.into_inverse_factor();
            // The held player has no doubt of its own, so its row is free for the advantage's.
            for (column, &player) in members.iter().enumerate() {
                root[(0, column)] = deviation * self.drift[player];
            }
            root
        };
        Covariance {
            roots: self.lower.into_iter().zip(&likelihood.blocks).map(root).collect(),
            seats: likelihood.seats.clone(),
            advantage: likelihood.first_move.then_some(self.advantage_variance),
        }
    }
}

/// The lower triangle of each block's information, with the identity's row for its held player.
fn information(likelihood: &Likelihood, slope: &Slope) -> Vec<Matrix> {
    let mut matrices: Vec<Matrix> =
        likelihood.blocks.iter().map(|block| Matrix::zeros(block.len())).collect();
    for (pairing, weight) in likelihood.pairings.iter().zip(&slope.weights) {
        let seats = likelihood.seats[pairing.white].zip(likelihood.seats[pairing.black]);
        let Some(((block, white), (_, black))) = seats else { continue };
        let matrix = &mut matrices[block];
        matrix[(white, white)] += weight;
        matrix[(black, black)] += weight;
        matrix[(white.max(black), white.min(black))] -= weight;
    }
    for matrix in &mut matrices {
        matrix.column_mut(0).fill(0.0);
        matrix[(0, 0)] = 1.0;
    }
    matrices
}
