//! Factors the information matrix, which gives exact Newton steps and the covariance.
//!
//! White's advantage is the only parameter that blocks share. So each block is factored alone, and
//! the advantage is eliminated last.

use super::cholesky::Cholesky;
use super::covariance::Covariance;
use super::likelihood::{Derivatives, Likelihood, add_lead_gradient, dot};
use super::matrix::Matrix;

/// The information matrix, factored so that linear systems can be solved with it.
pub(super) struct FactoredInformation {
    /// The Cholesky factor of each block.
    lower: Vec<Cholesky>,
    /// For each parameter, how much its best-fitting value changes when White's advantage rises by
    /// 1. All entries are zero if the advantage is not fitted.
    sensitivity: Vec<f64>,
    advantage_variance: f64,
}

impl FactoredInformation {
    /// Returns `None` if rounding errors have made the matrix not positive definite.
    pub fn new(likelihood: &Likelihood, derivatives: &Derivatives) -> Option<Self> {
        let lower = information(likelihood, derivatives)
            .into_iter()
            .map(Cholesky::new)
            .collect::<Option<_>>()?;
        let sensitivity = vec![0.0; derivatives.gradient.len()];
        let mut factor = Self { lower, sensitivity, advantage_variance: 0.0 };
        if likelihood.first_move {
            factor.eliminate_advantage(likelihood, derivatives);
        }
        Some(factor)
    }

    /// Computes `sensitivity` and `advantage_variance`, by Gaussian elimination with the factored
    /// blocks.
    fn eliminate_advantage(&mut self, likelihood: &Likelihood, derivatives: &Derivatives) {
        let mut coupling = vec![0.0; self.sensitivity.len()];
        for (pairing, &weight) in likelihood.pairings.iter().zip(&derivatives.weights) {
            add_lead_gradient(&mut coupling, pairing, weight);
        }
        likelihood.zero_fixed(&mut coupling);
        self.sensitivity = self.solve_blocks(likelihood, &coupling);
        self.sensitivity.iter_mut().for_each(|entry| *entry = -*entry);
        self.sensitivity[likelihood.advantage_index()] = 1.0;
        self.advantage_variance =
            1.0 / (derivatives.prior + dot(&coupling, &self.sensitivity).max(0.0));
    }

    /// The Newton step for this gradient.
    pub fn step(&self, likelihood: &Likelihood, gradient: &[f64]) -> Vec<f64> {
        let advantage_step = dot(gradient, &self.sensitivity) * self.advantage_variance;
        let mut step = self.solve_blocks(likelihood, gradient);
        for (entry, sensitivity) in step.iter_mut().zip(&self.sensitivity) {
            *entry += advantage_step * sensitivity;
        }
        step
    }

    /// Solves each block's linear system, with the block's entries of `vector` as the right-hand
    /// side.
    fn solve_blocks(&self, likelihood: &Likelihood, vector: &[f64]) -> Vec<f64> {
        let mut solution = vec![0.0; vector.len()];
        for (members, lower) in likelihood.blocks.iter().zip(&self.lower) {
            let mut part: Vec<f64> = members.iter().map(|&engine| vector[engine]).collect();
            lower.solve(&mut part);
            for (row, &engine) in members.iter().enumerate() {
                solution[engine] = part[row];
            }
        }
        solution
    }

    pub fn into_covariance(self, likelihood: &Likelihood) -> Covariance {
        let deviation = self.advantage_variance.sqrt();
        let root = |(lower, members): (Cholesky, &&[usize])| {
            let mut root = lower.into_inverse_factor();
            (0..likelihood.fixed_in(members)).for_each(|fixed| root[(fixed, fixed)] = 0.0);
            // The block's first engine is fixed at 0 and has no variance. So row 0 is free to hold
            // the uncertainty that each strength gets from White's advantage.
            for (column, &engine) in members.iter().enumerate() {
                root[(0, column)] = deviation * self.sensitivity[engine];
            }
            root
        };
        Covariance {
            roots: self.lower.into_iter().zip(&likelihood.blocks).map(root).collect(),
            locations: likelihood.locations.clone(),
            advantage: likelihood.first_move.then_some(self.advantage_variance),
        }
    }
}

/// The lower triangle of each block's information matrix. The rows and columns of the fixed
/// parameters are replaced by those of the identity matrix.
fn information(likelihood: &Likelihood, derivatives: &Derivatives) -> Vec<Matrix> {
    let mut matrices: Vec<Matrix> =
        likelihood.blocks.iter().map(|block| Matrix::zeros(block.len())).collect();
    for (pairing, weight) in likelihood.pairings.iter().zip(&derivatives.weights) {
        let locations =
            likelihood.locations[pairing.white].zip(likelihood.locations[pairing.black]);
        let Some(((block, white), (_, black))) = locations else { continue };
        let matrix = &mut matrices[block];
        matrix[(white, white)] += weight;
        matrix[(black, black)] += weight;
        matrix[(white.max(black), white.min(black))] -= weight;
    }
    for &(engine, _, weight) in &likelihood.starts {
        if let Some((block, row)) = likelihood.locations[engine] {
            matrices[block][(row, row)] += weight;
        }
    }
    for (matrix, members) in matrices.iter_mut().zip(&likelihood.blocks) {
        for fixed in 0..likelihood.fixed_in(members) {
            matrix.column_mut(fixed).fill(0.0);
            matrix[(fixed, fixed)] = 1.0;
        }
    }
    matrices
}
