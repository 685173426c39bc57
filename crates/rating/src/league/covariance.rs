//! The covariance of the strengths: that of the last fit, updated for the games since.
//!
//! A change to one meeting's weight is an update of rank one. Applying it to the whole matrix would
//! take too long with thousands of versions. So a column is computed only when it is needed, and
//! then takes the updates that it has missed.

use std::sync::Arc;

use crate::rating;

/// The variance, in log-odds, that stands for knowing nothing about where a block lies.
const UNKNOWN: f64 = 1e4;

/// The covariance of each version's strength with the mean strength of some versions.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub versions: Vec<usize>,
    pub values: Vec<f64>,
    /// The number of updates that `values` includes.
    applied: usize,
}

/// Subtracts `factor * vector * vector'` from the matrix.
#[derive(Clone, Debug)]
struct Update {
    vector: Vec<f64>,
    factor: f64,
}

/// Where a version was in the last fit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Its index in the fit, if it had played.
    pub index: Option<usize>,
    /// Its block at that time, or `None` for the block of the fixed ratings.
    pub block: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Covariance {
    fit: Arc<rating::Covariance>,
    places: Vec<Place>,
    updates: Vec<Update>,
    columns: Vec<Option<Column>>,
    pub diagonal: Vec<f64>,
}

impl Covariance {
    pub fn new(fit: Arc<rating::Covariance>) -> Self {
        Self { fit, places: vec![], updates: vec![], columns: vec![], diagonal: vec![] }
    }

    pub fn add_version(&mut self, place: Place) {
        let fitted = place.index.and_then(|index| self.fit.variances(&[index], &[])[0]);
        self.diagonal.push(fitted.unwrap_or(0.0) + place.block.map_or(0.0, |_| UNKNOWN));
        self.places.push(place);
        self.columns.push(None);
    }

    pub fn updates(&self) -> usize {
        self.updates.len()
    }

    /// The column for the mean of `versions`. It is all zeros if there are none.
    pub fn mean_column(&self, versions: Vec<usize>) -> Column {
        let places = || versions.iter().map(|&version| self.places[version]);
        let fitted = self.fit.with_sum(places().filter_map(|place| place.index));
        let mut shared = vec![0.0; self.places.len()];
        places().filter_map(|place| place.block).for_each(|block| shared[block] += UNKNOWN);
        let value = |place: &Place| {
            let sum = place.index.map_or(0.0, |index| fitted[index])
                + place.block.map_or(0.0, |block| shared[block]);
            sum / versions.len().max(1) as f64
        };
        Column { values: self.places.iter().map(value).collect(), versions, applied: 0 }
    }

    /// Applies the updates that a column has missed.
    pub fn refresh(&self, column: &mut Column) {
        column.values.resize(self.places.len(), 0.0);
        for Update { vector, factor } in &self.updates[column.applied..] {
            let sum: f64 = column.versions.iter().filter_map(|&version| vector.get(version)).sum();
            let multiple = factor * sum / column.versions.len().max(1) as f64;
            column.values.iter_mut().zip(vector).for_each(|(value, x)| *value -= multiple * x);
        }
        column.applied = self.updates.len();
    }

    /// Brings a version's column up to date, so that [`Self::column`] can return it.
    pub fn prepare(&mut self, version: usize) {
        let kept = self.columns[version].take();
        let mut column = kept.unwrap_or_else(|| self.mean_column(vec![version]));
        self.refresh(&mut column);
        self.columns[version] = Some(column);
    }

    /// The column of a version that has been prepared since the last update.
    pub fn column(&self, version: usize) -> &[f64] {
        self.columns[version].as_ref().map_or(&[], |column| &column.values)
    }

    /// Adds `weight` to the information on the gap between two versions.
    ///
    /// Does nothing and returns `false` if that would remove nearly all information on the gap,
    /// because the result would then be mostly rounding errors.
    pub fn add_weight(&mut self, [a, b]: [usize; 2], weight: f64) -> bool {
        self.prepare(a);
        self.prepare(b);
        let vector: Vec<f64> =
            self.column(a).iter().zip(self.column(b)).map(|(a, b)| a - b).collect();
        let growth = 1.0 + weight * (vector[a] - vector[b]);
        if growth.is_nan() || growth < 0.01 {
            return false;
        }
        let factor = weight / growth;
        self.diagonal.iter_mut().zip(&vector).for_each(|(entry, x)| *entry -= factor * x * x);
        self.updates.push(Update { vector, factor });
        true
    }
}
