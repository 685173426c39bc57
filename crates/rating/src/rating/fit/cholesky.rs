//! The Cholesky factorisation of a dense matrix, and the inverse of its factor.
//!
//! Both are computed in place, one *panel* of adjacent columns at a time. Nearly all of the time is
//! then spent in matrix products, which use the processor's vector instructions.

use std::ops::Range;

use super::matrix::Matrix;

/// The number of columns in a panel.
const PANEL: usize = 192;

/// The lower triangular matrix `L` for which `L L'` is a given symmetric matrix. `L'` is the
/// transpose of `L`.
pub(super) struct Cholesky {
    lower: Matrix,
}

impl Cholesky {
    /// Factors a symmetric matrix, of which only the lower triangle is filled in.
    ///
    /// Returns `None` if the matrix is not positive definite.
    pub fn new(mut matrix: Matrix) -> Option<Self> {
        for panel in panels(0..matrix.size()) {
            subtract_factored(&mut matrix, 0..panel.start, panel.clone());
            factor_columns(&mut matrix, panel.clone())?;
            // The matrix products also wrote to entries above the diagonal, which must be zero in
            // `L`.
            for column in panel.clone() {
                matrix.column_mut(column)[panel.start..column].fill(0.0);
            }
        }
        Some(Self { lower: matrix })
    }

    /// Replaces `vector` by the `x` for which `L L' x = vector`.
    pub fn solve(&self, vector: &mut [f64]) {
        for index in 0..vector.len() {
            let column = self.lower.column(index);
            let solved = vector[index] / column[index];
            vector[index] = solved;
            let below = vector[index + 1..].iter_mut().zip(&column[index + 1..]);
            below.for_each(|(entry, lower)| *entry -= solved * lower);
        }
        for index in (0..vector.len()).rev() {
            let column = self.lower.column(index);
            let below = vector[index + 1..].iter().zip(&column[index + 1..]);
            let known: f64 = below.map(|(entry, lower)| entry * lower).sum();
            vector[index] = (vector[index] - known) / column[index];
        }
    }

    /// The inverse of `L`, found by solving `X L = I` from the last column to the first.
    pub fn into_inverse_factor(self) -> Matrix {
        let mut matrix = self.lower;
        let size = matrix.size();
        for panel in panels(0..size).rev() {
            // Save the panel's columns of `L`, and replace them with columns of the identity.
            let saved: Vec<Vec<f64>> =
                panel.clone().map(|column| matrix.column(column)[panel.start..].to_vec()).collect();
            let lower = |row: usize, column: usize| saved[column - panel.start][row - panel.start];
            for column in panel.clone() {
                matrix.column_mut(column)[column..].fill(0.0);
                matrix[(column, column)] = 1.0;
            }
            for later in panels(panel.end..size) {
                subtract_inverted(&mut matrix, later, panel.clone(), &lower);
            }
            invert_columns(&mut matrix, panel.clone(), &lower);
        }
        matrix
    }
}

fn panels(columns: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let end = columns.end;
    columns.step_by(PANEL).map(move |start| start..end.min(start + PANEL))
}

fn halves(columns: Range<usize>) -> (Range<usize>, Range<usize>) {
    let middle = columns.start.midpoint(columns.end);
    (columns.start..middle, middle..columns.end)
}

/// Factors `columns`. The contributions of all earlier columns must already have been subtracted
/// from them.
fn factor_columns(matrix: &mut Matrix, columns: Range<usize>) -> Option<()> {
    if columns.len() > 1 {
        let (left, right) = halves(columns);
        factor_columns(matrix, left.clone())?;
        subtract_factored(matrix, left, right.clone());
        return factor_columns(matrix, right);
    }
    let column = &mut matrix.column_mut(columns.start)[columns.start..];
    let root = Some(column[0].sqrt()).filter(|root| root.is_normal())?;
    column.iter_mut().for_each(|entry| *entry /= root);
    Some(())
}

/// Subtracts the contribution of the `factored` columns from the later columns `targets`.
fn subtract_factored(matrix: &mut Matrix, factored: Range<usize>, targets: Range<usize>) {
    let first_row = targets.start;
    matrix.subtract_columns(factored, targets, first_row, |matrix, source, target| {
        matrix[(target, source)]
    });
}

/// Computes `columns` of the inverse. The contributions of all later columns must already have been
/// subtracted from them.
fn invert_columns(
    matrix: &mut Matrix,
    columns: Range<usize>,
    lower: &impl Fn(usize, usize) -> f64,
) {
    if columns.len() > 1 {
        let (left, right) = halves(columns);
        invert_columns(matrix, right.clone(), lower);
        subtract_inverted(matrix, right, left.clone(), lower);
        return invert_columns(matrix, left, lower);
    }
    let diagonal = lower(columns.start, columns.start);
    let column = &mut matrix.column_mut(columns.start)[columns.start..];
    column.iter_mut().for_each(|entry| *entry /= diagonal);
}

/// Subtracts the contribution of the `inverted` columns from the earlier columns `targets`.
fn subtract_inverted(
    matrix: &mut Matrix,
    inverted: Range<usize>,
    targets: Range<usize>,
    lower: &impl Fn(usize, usize) -> f64,
) {
    let first_row = inverted.start;
    matrix
        .subtract_columns(inverted, targets, first_row, |_, source, target| lower(source, target));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A lower triangular matrix with irregular entries and a dominant diagonal.
    fn lower_triangle(size: usize) -> Matrix {
        let mut lower = Matrix::zeros(size);
        for column in 0..size {
            for row in column..size {
                lower[(row, column)] = ((row * 31 + column * column) as f64).sin() / size as f64;
            }
            lower[(column, column)] += 2.0;
        }
        lower
    }

    #[test]
    fn factors_solves_and_inverts_on_both_sides_of_a_panel_boundary() {
        for size in [1, 2, 3, 17, PANEL, PANEL + 1, 2 * PANEL + 5] {
            let lower = lower_triangle(size);
            let mut product = Matrix::zeros(size);
            let cells = || (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
            for (row, column) in cells().filter(|(row, column)| row >= column) {
                product[(row, column)] =
                    (0..=column).map(|k| lower[(row, k)] * lower[(column, k)]).sum();
            }
            let cholesky = Cholesky::new(product.clone()).unwrap();
            assert!(cells().all(|cell| (cholesky.lower[cell] - lower[cell]).abs() < 1e-12));

            let symmetric = |a: usize, b: usize| product[(a.max(b), a.min(b))];
            let mut vector: Vec<f64> = (0..size)
                .map(|row| (0..size).map(|k| symmetric(row, k) * k as f64).sum())
                .collect();
            cholesky.solve(&mut vector);
            assert!(vector.iter().enumerate().all(|(k, x)| (x - k as f64).abs() < 1e-9));

            let inverse = cholesky.into_inverse_factor();
            for (row, column) in cells() {
                if row < column {
                    assert_eq!(inverse[(row, column)], 0.0);
                } else {
                    let entry: f64 =
                        (column..=row).map(|k| lower[(row, k)] * inverse[(k, column)]).sum();
                    assert!((entry - f64::from(row == column)).abs() < 1e-12, "{size}");
                }
            }
        }
    }

    #[test]
    fn a_matrix_that_is_not_positive_definite_is_refused() {
        for corner in [1.0, 0.5, f64::NAN, f64::INFINITY] {
            let mut matrix = Matrix::zeros(2);
            (matrix[(0, 0)], matrix[(1, 0)], matrix[(1, 1)]) = (1.0, 1.0, corner);
            assert!(Cholesky::new(matrix).is_none(), "{corner}");
        }
    }
}
