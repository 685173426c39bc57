//! The covariance of the fitted strengths, from which the error bars come.

use super::likelihood::dot;
use super::matrix::Matrix;

/// The covariance matrix `C` of each block, stored as a square root: a matrix `R` with `C = R'R`,
/// where `R'` is the transpose of `R`.
///
/// The variance of the difference between two engines is then the squared distance between their
/// columns of `R`. Rounding errors cannot make that negative.
#[derive(Clone, Debug)]
pub(crate) struct Covariance {
    pub(super) roots: Vec<Matrix>,
    /// For each engine, the index of its block in `roots` and its column in that matrix. It is
    /// `None` for an engine that is alone in its block.
    pub(super) locations: Vec<Option<(usize, usize)>>,
    /// The variance of White's advantage, if it was fitted.
    pub(super) advantage: Option<f64>,
}

impl Covariance {
    /// The variance of the difference between two engines, if they are in the same block.
    pub fn between(&self, a: usize, b: usize) -> Option<f64> {
        let ((block, a), (other_block, b)) = (self.locations[a]?, self.locations[b]?);
        let root = &self.roots[block];
        (block == other_block).then(|| squared_distance(root.column(a), root.column(b)))
    }

    /// The index of an engine's block, unless it is alone in it.
    pub fn block(&self, engine: usize) -> Option<usize> {
        self.locations[engine].map(|(block, _)| block)
    }

    /// For each of `engines`, the variance of its strength minus the mean strength of `origin`. All
    /// must be in one block. With an empty `origin`, the block's first engine is subtracted.
    pub fn variances(&self, engines: &[usize], origin: &[usize]) -> Vec<Option<f64>> {
        let mut mean = vec![0.0; engines.first().and_then(|&e| self.root(e)).map_or(0, <[_]>::len)];
        for root in origin.iter().filter_map(|&engine| self.root(engine)) {
            add_multiple(&mut mean, 1.0 / origin.len() as f64, root);
        }
        engines.iter().map(|&engine| Some(squared_distance(self.root(engine)?, &mean))).collect()
    }

    /// For each engine, the covariance of its strength with the sum of the strengths of `engines`.
    /// Each strength is measured from the first engine of its block.
    pub fn with_sum(&self, engines: impl Iterator<Item = usize>) -> Vec<f64> {
        // For each block, the sum of the columns, and the first row at which it may not be zero.
        let mut sums = vec![(Vec::new(), usize::MAX); self.roots.len()];
        for (block, column) in engines.filter_map(|engine| self.locations[engine]) {
            let (sum, first) = &mut sums[block];
            sum.resize(self.roots[block].size(), 0.0);
            add_multiple(sum, 1.0, self.roots[block].column(column));
            *first = column.min(*first);
        }
        let covariance = |(block, column): (usize, usize)| {
            let (sum, first) = &sums[block];
            let root = self.roots[block].column(column);
            // Apart from row 0, a root is lower triangular.
            let start = column.max(*first).max(1);
            Some(root[0] * sum.first()? + fast_dot(&root[start..], &sum[start..]))
        };
        self.locations.iter().map(|location| location.and_then(covariance).unwrap_or(0.0)).collect()
    }

    fn root(&self, engine: usize) -> Option<&[f64]> {
        self.locations[engine].map(|(block, column)| self.roots[block].column(column))
    }
}

fn add_multiple(sum: &mut [f64], multiple: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += multiple * x);
}

/// A dot product that keeps several sums, so that the compiler can use vector instructions.
fn fast_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + dot(a_rest, b_rest)
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
