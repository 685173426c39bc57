//! The table of ratings, and the likelihood that one engine is stronger than another.

use libm::erfc;

use super::fit::Fit;
use super::{Advantage, Bound};

/// An engine's line in the ratings. Its figures are rounded to two decimals, and are never -0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The rank within the group, from 1. Equal ratings share a rank.
    pub rank: usize,
    /// The engine's name.
    pub engine: String,
    /// The rating, on the system's own scale.
    pub elo: f64,
    /// Half the width of the 95% interval, where there is one.
    pub error95: Option<f64>,
    /// Games played.
    pub games: u32,
    /// Points from those games.
    pub points: f64,
    /// The number of the engine's group, from 1 for the largest. No games link two groups, so their
    /// ratings cannot be compared.
    pub group: usize,
    /// Set if the rating is only a limit.
    pub bound: Option<Bound>,
}

/// The ratings of every engine that played.
#[derive(Clone, Debug)]
pub struct Ratings {
    rows: Vec<Rating>,
    /// The names in sorted order, which is how the fit numbers the engines.
    names: Vec<String>,
    fit: Option<Fit>,
}

impl Ratings {
    /// Sorts and ranks the rows, which must be given in name order.
    pub(super) fn new(mut rows: Vec<Rating>, fit: Option<Fit>) -> Self {
        let names = rows.iter().map(|row| row.engine.clone()).collect();
        rows.sort_by(|a, b| a.group.cmp(&b.group).then(b.elo.total_cmp(&a.elo)));
        for group in rows.chunk_by_mut(|a, b| a.group == b.group) {
            let mut rank = 1;
            for tied in group.chunk_by_mut(|a, b| a.elo == b.elo) {
                tied.iter_mut().for_each(|row| row.rank = rank);
                rank += tied.len();
            }
        }
        Self { rows, names, fit }
    }

    /// The rows, by group and then best first.
    pub fn rows(&self) -> &[Rating] {
        &self.rows
    }

    /// White's advantage, if [`first_move`](crate::RatingOptions::first_move) asked for it.
    pub fn advantage(&self) -> Option<Advantage> {
        self.fit.as_ref()?.advantage()
    }

    /// The likelihood, from 0 to 1, that `a` is stronger than `b`.
    ///
    /// Returns `None` unless the system is Bradley-Terry, and `a` and `b` are different engines
    /// that have each won or drawn against the other, directly or through a chain of other engines.
    pub fn los(&self, a: &str, b: &str) -> Option<f64> {
        let find = |name: &str| self.names.binary_search_by(|other| other.as_str().cmp(name)).ok();
        let deviations = self.fit.as_ref()?.lead_in_deviations(find(a)?, find(b)?)?;
        Some(erfc(-deviations / std::f64::consts::SQRT_2) / 2.0)
    }
}
