//! Estimates how far a league is from its precision, for a progress line.

use super::League;
use super::forecast::Forecast;
use super::roster::id;
use crate::EngineId;
use crate::scale::{ELO_PER_LOGIT, error95};

/// The information in a typical game of a league. An even game has 0.25.
const GAME_WEIGHT: f64 = 0.22;

/// An estimate of how far a league is from its precision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of current versions that are not at the precision and are still playing.
    pub unsettled: usize,
    /// Of those with an error bar, the one with the widest, with its rating and its `error95`.
    pub widest: Option<(EngineId, f64, f64)>,
    /// About how many games remain, including the pending ones.
    pub games_left: u64,
}

impl League {
    /// Estimates the progress as of the last [`next_pairing`](Self::next_pairing), without a fit.
    pub fn progress(&self) -> Progress {
        let mut progress = Progress::default();
        if self.stopped.is_some() {
            return progress;
        }
        let goal = (self.roster.precision / error95(1.0)).powi(2);
        let (mut total, mut most) = (0.0, 0.0_f64);
        for version in self.roster.to_rate() {
            let entry = &self.roster.versions[version];
            let games = f64::from(entry.games);
            let limit =
                2.0 * (f64::from(self.roster.pairs_left(version)) + f64::from(entry.pending));
            let forecast = self.forecast.as_ref().filter(|f| version < f.predictions.len());
            let variance = forecast.and_then(|forecast| self.variance_now(version, forecast));
            let given_up = variance.is_none() && entry.pending == 0 && games > 30.0;
            if limit == 0.0 || given_up || variance.is_some_and(|variance| variance <= goal) {
                continue;
            }
            let left = match variance {
                // A variance falls in proportion to the games, once there are enough to tell.
                Some(variance) if games > 40.0 => games * (variance / goal - 1.0),
                _ => 1.0 / goal / GAME_WEIGHT - games,
            };
            let left = left.max(2.0).min(limit);
            (total, most) = (total + left, most.max(left));
            progress.unsettled += 1;
            if let Some((forecast, error)) = forecast.zip(variance.map(error95))
                && progress.widest.is_none_or(|(_, _, widest)| error > widest)
            {
                let elo = forecast.predictions[version].strength * ELO_PER_LOGIT;
                progress.widest = Some((id(version), elo, error));
            }
        }
        // Unsettled versions mostly play each other, so a game counts for two of them.
        progress.games_left = most.max(total / 2.0).ceil() as u64;
        progress
    }

    /// The variance of a version's rating without the pending games, which the forecast includes.
    fn variance_now(&self, version: usize, forecast: &Forecast) -> Option<f64> {
        let prediction = &forecast.predictions[version];
        let variance = prediction.variance?;
        let pending: f64 = (self.roster.meetings.of(version))
            .filter(|(_, m)| m.pending_games > 0.0 && m.versions[1] < forecast.predictions.len())
            .map(|(_, meeting)| meeting.pending_games * forecast.game_weight(meeting))
            .sum();
        Some(variance * (1.0 + pending / prediction.information.max(0.1)))
    }
}
