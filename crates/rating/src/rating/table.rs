//! The table of ratings: its rows, their order and their ranks.

use std::sync::Arc;

use super::fit::{Covariance, Fit};
use super::{Advantage, Bound};
use crate::EngineId;

/// An engine's row in the ratings. The rating and its error are rounded to two decimals, and are
/// never -0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The rank within the group, from 1. Equal ratings share a rank.
    pub rank: usize,
    /// The engine's name.
    pub engine: String,
    /// The rating, on the system's own scale.
    pub elo: f64,
    /// Half the width of the 95% interval. Under the Elo system, it is always `None`. Under
    /// Bradley-Terry, it is `None` for an engine that is alone in its [block](crate::MAX_BLOCK) and
    /// has no fixed rating.
    pub error95: Option<f64>,
    /// Games played.
    pub games: u32,
    /// Points from those games.
    pub points: f64,
    /// The number of the engine's group, from 1 for the largest. No games link two groups, so their
    /// ratings cannot be compared.
    pub group: usize,
    /// Set if the rating is only a lower or an upper limit.
    pub bound: Option<Bound>,
}

/// The ratings of every engine that played.
#[derive(Clone, Debug)]
pub struct Ratings {
    rows: Vec<Rating>,
    /// The indices of `rows` in the order of the names, which is the order of the engines in `fit`.
    by_name: Vec<usize>,
    pub(super) fit: Option<Fit>,
    /// The engine whose rating the scale was shifted to.
    pub(crate) anchor: Option<EngineId>,
}

impl Ratings {
    /// Sorts and ranks the rows, which must be given in name order.
    pub(super) fn new(mut rows: Vec<Rating>, fit: Option<Fit>, anchor: Option<EngineId>) -> Self {
        rows.sort_by(|a, b| a.group.cmp(&b.group).then(b.elo.total_cmp(&a.elo)));
        for group in rows.chunk_by_mut(|a, b| a.group == b.group) {
            let mut rank = 1;
            for tied in group.chunk_by_mut(|a, b| a.elo == b.elo) {
                tied.iter_mut().for_each(|row| row.rank = rank);
                rank += tied.len();
            }
        }
        let mut by_name: Vec<usize> = (0..rows.len()).collect();
        by_name.sort_unstable_by_key(|&row| &rows[row].engine);
        Self { rows, by_name, fit, anchor }
    }

    /// The rows, by group and then best first.
    pub fn rows(&self) -> &[Rating] {
        &self.rows
    }

    /// The row of the engine with this name, if it played.
    pub fn row(&self, name: &str) -> Option<&Rating> {
        Some(&self.rows[self.by_name[self.index_in_fit(name)?]])
    }

    pub(crate) fn index_in_fit(&self, name: &str) -> Option<usize> {
        self.by_name.binary_search_by_key(&name, |&row| &self.rows[row].engine).ok()
    }

    pub(crate) fn covariance(&self) -> Option<Arc<Covariance>> {
        self.fit.as_ref().map(|fit| Arc::clone(&fit.covariance))
    }

    /// White's advantage, if [`first_move`](crate::RatingOptions::first_move) asked for it.
    pub fn advantage(&self) -> Option<Advantage> {
        self.fit.as_ref()?.advantage()
    }
}
