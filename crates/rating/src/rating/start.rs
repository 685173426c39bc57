//! The ratings from which a list starts, such as last season's.

use super::error::MAX_ANCHOR;
use super::{Rating, RatingError};
use crate::scale::{ELO_PER_LOGIT, Z95};

/// Under Bradley-Terry, the error of a starting rating that states none.
const UNSTATED_ERROR: f64 = 400.0;

/// An engine's rating before the games. See [`RatingOptions::start`](crate::RatingOptions::start).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StartRating {
    /// The engine's name.
    pub engine: String,
    /// The rating, on the system's own scale.
    pub elo: f64,
    /// Half the width of its 95% interval. With `None`, Bradley-Terry takes 400, and the other
    /// systems are as unsure as of a new engine.
    pub error95: Option<f64>,
    /// The games that it rests on, which are added to those of the engine's row.
    pub games: u32,
    /// The points from those games, which are added too.
    pub points: f64,
}

impl StartRating {
    /// A rating with no error and no games.
    pub fn new(engine: impl Into<String>, elo: f64) -> Self {
        Self { engine: engine.into(), elo, error95: None, games: 0, points: 0.0 }
    }

    pub(super) fn check(&self) -> Result<(), RatingError> {
        let is_valid = self.elo.abs() <= MAX_ANCHOR
            && self.error95.is_none_or(|error| (0.0..=MAX_ANCHOR).contains(&error))
            && self.points.is_finite();
        is_valid.then_some(()).ok_or_else(|| RatingError::StartOutOfRange(self.engine.clone()))
    }

    /// Whether the error is too small to show, so that Bradley-Terry holds the rating fixed.
    pub(super) fn is_exact(&self) -> bool {
        self.error95.is_some_and(|error| error < 0.005)
    }

    pub(super) fn deviation(&self) -> Option<f64> {
        self.error95.map(|error| error / Z95)
    }

    /// One over the variance, in log-odds.
    pub(super) fn weight(&self) -> f64 {
        (ELO_PER_LOGIT * Z95 / self.error95.unwrap_or(UNSTATED_ERROR)).powi(2)
    }
}

impl From<&Rating> for StartRating {
    /// The error of a bound holds only within its block, so it is dropped.
    fn from(row: &Rating) -> Self {
        let error95 = row.error95.filter(|_| row.bound.is_none());
        Self { error95, games: row.games, points: row.points, ..Self::new(&row.engine, row.elo) }
    }
}
