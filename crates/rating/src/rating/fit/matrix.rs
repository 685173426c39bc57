//! A dense square matrix, and the fast matrix product that the Cholesky factorisation uses.

use std::ops::{Index, IndexMut, Range};

/// A square matrix, stored column by column and indexed by `(row, column)`.
#[derive(Clone, Debug)]
pub(super) struct Matrix {
    size: usize,
    entries: Vec<f64>,
}

impl Matrix {
    pub fn zeros(size: usize) -> Self {
        Self { size, entries: vec![0.0; size * size] }
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn column(&self, column: usize) -> &[f64] {
        &self.entries[column * self.size..][..self.size]
    }

    pub fn column_mut(&mut self, column: usize) -> &mut [f64] {
        &mut self.entries[column * self.size..][..self.size]
    }

    /// Subtracts `multiple(source, target)` times each source column from each target column.
    ///
    /// Rows above `first_row` are left alone. The two ranges of columns must not overlap.
    pub fn subtract_columns(
        &mut self,
        sources: Range<usize>,
        targets: Range<usize>,
        first_row: usize,
        multiple: impl Fn(&Self, usize, usize) -> f64,
    ) {
        if sources.is_empty() || targets.is_empty() {
            return;
        }
        let mut multiples = Vec::with_capacity(sources.len() * targets.len());
        for source in sources.clone() {
            multiples.extend(targets.clone().map(|target| multiple(self, source, target)));
        }
        let size = self.size;
        let ranges = [sources, targets].map(|columns| columns.start * size..columns.end * size);
        let [sources, targets] =
            self.entries.get_disjoint_mut(ranges).expect("the columns exist and do not overlap");
        subtract_product(targets, sources, &multiples, size, first_row);
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.column(column)[row]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.column_mut(column)[row]
    }
}

/// Computes `c -= a * b` for the rows from `first_row` on.
///
/// `a` and `c` are stored as columns of `height` entries, and `b` is stored row by row.
#[allow(unsafe_code, reason = "matrixmultiply takes raw pointers")]
fn subtract_product(c: &mut [f64], a: &[f64], b: &[f64], height: usize, first_row: usize) {
    let (inner, columns) = (a.len() / height, c.len() / height);
    assert!(first_row < height && inner > 0 && columns > 0 && b.len() / columns >= inner);
    let (a, c) = (&a[first_row..], &mut c[first_row..]);
    let (rows, stride) = (height - first_row, height as isize);
    // SAFETY: `dgemm` touches `a` below index `(inner - 1) * height + rows`, `c` below
    // `(columns - 1) * height + rows`, and `b` below `inner * columns`. The lines above keep all
    // three within their slices. `c` is borrowed exclusively, and no two of its entries share an
    // index because `rows <= height`.
    unsafe {
        let (a, b, c) = (a.as_ptr(), b.as_ptr(), c.as_mut_ptr());
        let width = columns as isize;
        matrixmultiply::dgemm(
            rows, inner, columns, -1.0, a, 1, stride, b, width, 1, 1.0, c, 1, stride,
        );
    }
}
