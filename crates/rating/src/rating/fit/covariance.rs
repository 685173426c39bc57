//! The covariance of the fitted strengths, from which the error bars come.

use super::matrix::Matrix;

/// The covariance matrix `C` of each block, stored as a square root: a matrix `R` with `C = R'R`,
/// where `R'` is the transpose of `R`.
///
/// The variance of the difference between two engines is then the squared distance between their
/// columns of `R`. Rounding errors cannot make that negative.
#[derive(Clone, Debug)]
pub(super) struct Covariance {
    pub roots: Vec<Matrix>,
    /// For each engine, the index of its block in `roots` and its column in that matrix. It is
    /// `None` for an engine that is alone in its block.
    pub locations: Vec<Option<(usize, usize)>>,
    /// The variance of White's advantage, if it was fitted.
    pub advantage: Option<f64>,
}

impl Covariance {
    /// The variance of the difference between two engines, if they are in the same block.
    pub fn between(&self, a: usize, b: usize) -> Option<f64> {
        let ((block, a), (other_block, b)) = (self.locations[a]?, self.locations[b]?);
        let root = &self.roots[block];
        (block == other_block).then(|| squared_distance(root.column(a), root.column(b)))
    }

    /// For each engine, the variance of its strength minus its block's mean strength. In the
    /// anchor's block, the anchor's strength is subtracted instead of the mean.
    pub fn variances(&self, anchor: Option<usize>) -> Vec<Option<f64>> {
        let mut origins: Vec<Vec<f64>> = self.roots.iter().map(mean_column).collect();
        if let Some((block, column)) = anchor.and_then(|anchor| self.locations[anchor]) {
            origins[block] = self.roots[block].column(column).to_vec();
        }
        let variance = |(block, column): (usize, usize)| {
            squared_distance(self.roots[block].column(column), &origins[block])
        };
        self.locations.iter().map(|location| location.map(variance)).collect()
    }
}

fn mean_column(matrix: &Matrix) -> Vec<f64> {
    let share = 1.0 / matrix.size() as f64;
    let mut mean = vec![0.0; matrix.size()];
    for column in 0..matrix.size() {
        mean.iter_mut().zip(matrix.column(column)).for_each(|(sum, x)| *sum += share * x);
    }
    mean
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
