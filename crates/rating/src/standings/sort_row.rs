//! Compares two rows of the standings: by knockout round, then by points, then by tie-breaks.

use std::cmp::Ordering;

use super::{Standing, Tiebreak};

/// A row of the standings, with its engine's index and the knockout round that the engine reached.
pub(super) struct SortRow {
    pub index: usize,
    pub stage: u32,
    pub row: Standing,
}

impl SortRow {
    /// Returns `Less` if this row ranks higher than `other`.
    pub fn compare(&self, other: &Self, tiebreaks: &[Tiebreak]) -> Ordering {
        let (ours, theirs) = (&self.row, &other.row);
        let by_points = other.stage.cmp(&self.stage).then(theirs.points.total_cmp(&ours.points));
        tiebreaks.iter().fold(by_points, |order, &tiebreak| {
            order.then_with(|| theirs.tiebreak(tiebreak).total_cmp(&ours.tiebreak(tiebreak)))
        })
    }

    /// The index in `tiebreaks` of the first tie-break in which the two rows differ. Returns `None`
    /// if points or the knockout round already order the rows, or if the rows are equal in every
    /// tie-break.
    pub fn deciding_tiebreak(&self, other: &Self, tiebreaks: &[Tiebreak]) -> Option<usize> {
        if self.compare(other, &[]).is_ne() {
            return None;
        }
        tiebreaks.iter().position(|&t| self.row.tiebreak(t) != other.row.tiebreak(t))
    }
}
