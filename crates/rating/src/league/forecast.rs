//! Predicts what a fit would give once the pending games have ended, without making that fit.
//!
//! A forecast starts as a copy of the published fit, and follows each game at a small cost. It only
//! guides the choice of games, and no published figure comes from it.

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::covariance::{Column, Covariance, Place};
use super::meetings::Meeting;
use super::roster::{Roster, id};
use crate::rating::origin;
use crate::scale::{ELO_PER_LOGIT, expected_points};
use crate::{Ratings, Results};

/// The prior on a strength is this many drawn games against an opponent at its starting value. So a
/// newcomer that wins its first pair moves up by 380 Elo.
const PRIOR_GAMES: f64 = 0.5;

/// A meeting's weight is updated once it is wrong by this share of a version's information.
const WEIGHT_TOLERANCE: f64 = 0.03;

/// The same share for a meeting that has just changed. It is below what one pair adds.
const PLAYED_TOLERANCE: f64 = 0.001;

/// The most information that those shares are taken of. It is that of an error bar of 34 Elo.
const MAX_INFORMATION: f64 = 100.0;

/// What is predicted for one version. Strengths are in log-odds, on the published scale.
#[derive(Clone, Debug, Default)]
pub(super) struct Prediction {
    pub strength: f64,
    start: f64,
    /// The information on its strength from its finished games, if its opponents were known.
    pub information: f64,
    /// The variance that its error bar will show, if it is current and not alone in its block.
    pub variance: Option<f64>,
    /// Whether that error bar is too wide.
    pub too_wide: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Forecast {
    pub predictions: Vec<Prediction>,
    pub blocks: Blocks,
    pub covariance: Covariance,
    /// A version in the block that the scale is tied to.
    pub anchor: Option<usize>,
    /// The number of games and other changes to the table since the fit.
    pub age: usize,
    /// For each meeting, the weight that `covariance` includes.
    weights: Vec<f64>,
    /// The meetings that have changed since the last update.
    changed: Vec<usize>,
    /// For each block, the column of the mean that its error bars are measured from.
    pub origins: FxHashMap<usize, Column>,
}

impl Forecast {
    /// Starts from `ratings`. Returns `None` if they are not from a Bradley-Terry fit.
    pub fn new(ratings: &Ratings, results: &Results, roster: &Roster) -> Option<Self> {
        let fit = ratings.covariance()?;
        let first_fixed = roster.fixed().next().map(|(version, _)| version);
        let indices: Vec<_> =
            results.engines().map(|id| ratings.index_in_fit(results.name(id))).collect();
        let fixed_block = roster.fixed().find_map(|(version, _)| fit.block(indices[version]?));

        let (mut blocks, mut covariance) = (Blocks::default(), Covariance::new(fit.clone()));
        let mut first_members = FxHashMap::default();
        let mut predictions = Vec::new();
        for (version, index) in indices.into_iter().enumerate() {
            let block = index.and_then(|index| fit.block(index));
            let fixed = roster.is_fixed(version) || block.is_some() && block == fixed_block;
            let key = if fixed { Some(usize::MAX) } else { block };
            let first = key.map_or(version, |key| *first_members.entry(key).or_insert(version));
            blocks.add_version(Some(first).filter(|&first| first != version));
            covariance.add_version(Place { index, block: Some(first).filter(|_| !fixed) });
            let fitted = || ratings.row(results.name(id(version))).map(|row| row.elo);
            let start = roster.versions[version].fixed.or_else(fitted).unwrap_or(0.0);
            let start = start / ELO_PER_LOGIT;
            predictions.push(Prediction { strength: start, start, ..Prediction::default() });
        }

        let zero = ratings.anchor.map(|zero| zero.index()).filter(|&v| v < predictions.len());
        let mut forecast = Self {
            predictions,
            blocks,
            covariance,
            anchor: first_fixed.or(zero),
            age: 0,
            weights: Vec::new(),
            changed: Vec::new(),
            origins: FxHashMap::default(),
        };
        forecast.place_newcomers(roster);
        for (index, meeting) in roster.meetings.all.iter().enumerate() {
            let (weight, crosses) =
                (meeting.games * forecast.game_weight(meeting), forecast.blocks.crosses(meeting));
            forecast.weights.push(if crosses { 0.0 } else { weight });
            meeting.versions.iter().for_each(|&v| forecast.predictions[v].information += weight);
            if crosses {
                forecast.blocks.crossing.push(index);
            } else if meeting.pending_games > 0.0 {
                forecast.changed.push(index);
            }
        }
        Some(forecast)
    }

    pub fn meeting_changed(&mut self, index: usize) {
        self.changed.push(index);
    }

    pub fn roles_changed(&mut self) {
        self.origins.clear();
    }

    /// The lead of one version over another, in log-odds.
    pub fn lead(&self, own: usize, opponent: usize) -> f64 {
        self.predictions[own].strength - self.predictions[opponent].strength
    }

    /// Takes in what has changed in the roster.
    pub fn update(&mut self, roster: &Roster) {
        for version in self.predictions.len()..roster.versions.len() {
            self.predictions.push(Prediction::default());
            self.blocks.add_version(None);
            self.covariance.add_version(Place { index: None, block: Some(version) });
        }
        self.place_newcomers(roster);
        self.weights.resize(roster.meetings.all.len(), 0.0);

        let mut changed = std::mem::take(&mut self.changed);
        let joined = self.blocks.merge(&changed, &roster.meetings);
        if !joined.is_empty() {
            self.origins.clear();
        }
        let mut moved: Vec<usize> =
            changed.iter().flat_map(|&index| roster.meetings.all[index].versions).collect();
        // With no game since the fit, the strengths must stay the published ones.
        moved.retain(|&version| self.age > 0 && !roster.is_fixed(version));
        moved.sort_unstable();
        moved.dedup();
        moved.iter().for_each(|&version| self.refit_strength(version, roster));

        changed.extend(joined);
        for index in changed {
            self.reweigh(index, &roster.meetings.all[index], PLAYED_TOLERANCE);
        }
        for (index, meeting) in moved.iter().flat_map(|&version| roster.meetings.of(version)) {
            self.reweigh(index, meeting, WEIGHT_TOLERANCE);
        }
        self.predict_variances(roster);
    }

    /// Starts each version that has no games at the strength of the one that it replaced, or else
    /// at the mean of the current and the fixed versions.
    fn place_newcomers(&mut self, roster: &Roster) {
        let is_placed = |v: usize| roster.versions[v].games > 0 || roster.is_fixed(v);
        let known = (0..roster.versions.len())
            .filter(|&v| is_placed(v) && (roster.versions[v].current || roster.is_fixed(v)));
        let (sum, count) =
            known.fold((0.0, 0), |(sum, n), v| (sum + self.predictions[v].strength, n + 1));
        for version in (0..roster.versions.len()).filter(|&version| !is_placed(version)) {
            let start = match roster.versions[version].replaced.filter(|&old| is_placed(old)) {
                Some(old) => self.predictions[old].strength,
                None => sum / f64::from(count.max(1)),
            };
            self.predictions[version] = Prediction { strength: start, start, ..Default::default() };
        }
    }

    /// Moves one strength to its likeliest value by Newton's method, with all others held still.
    fn refit_strength(&mut self, version: usize, roster: &Roster) {
        for _ in 0..8 {
            let Prediction { strength, start, .. } = self.predictions[version];
            let games = roster.meetings.of(version).map(|(_, meeting)| {
                let lead = self.lead(version, meeting.opponent(version));
                (lead, meeting.games, meeting.points(version))
            });
            let prior = (strength - start, PRIOR_GAMES, PRIOR_GAMES / 2.0);
            let (mut gradient, mut information) = (0.0, f64::MIN_POSITIVE);
            for (lead, games, points) in games.chain([prior]) {
                let expected = expected_points(lead);
                gradient += points - games * expected;
                information += games * expected * (1.0 - expected);
            }
            let step = (gradient / information).clamp(-1.0, 1.0);
            self.predictions[version].strength += step;
            self.predictions[version].information = information;
            if step.abs() < 0.1 {
                break;
            }
        }
    }

    /// The information that one game of a meeting gives on the gap between its versions.
    pub fn game_weight(&self, meeting: &Meeting) -> f64 {
        let expected = expected_points(self.lead(meeting.versions[0], meeting.versions[1]));
        expected * (1.0 - expected)
    }

    /// Updates the covariance for a meeting within a block, if its weight is wrong by more than
    /// `tolerance` times the information on either version.
    fn reweigh(&mut self, index: usize, meeting: &Meeting, tolerance: f64) {
        if self.blocks.crosses(meeting) {
            return;
        }
        let weight = (meeting.games + meeting.pending_games) * self.game_weight(meeting);
        let change = weight - self.weights[index];
        let [a, b] = meeting.versions.map(|version| self.predictions[version].information);
        if change.abs() > tolerance * a.min(b).min(MAX_INFORMATION)
            && self.covariance.add_weight(meeting.versions, change)
        {
            self.weights[index] = weight;
        }
    }

    fn predict_variances(&mut self, roster: &Roster) {
        let reference = roster.reference();
        let mut origin_variances = FxHashMap::default();
        for version in roster.to_rate().filter(|&v| self.blocks.around(v).len() > 1) {
            let block = self.blocks.block_of[version];
            let column = self.origins.entry(block).or_insert_with(|| {
                let members = &self.blocks.members[block];
                let origin = origin(members, |v| roster.is_fixed(v), |v| reference[v]);
                self.covariance.mean_column(origin)
            });
            let origin_variance = *origin_variances.entry(block).or_insert_with(|| {
                self.covariance.refresh(column);
                let sum: f64 = column.versions.iter().map(|&v| column.values[v]).sum();
                sum / column.versions.len().max(1) as f64
            });
            let variance =
                self.covariance.diagonal[version] - 2.0 * column.values[version] + origin_variance;
            self.predictions[version].variance = Some(variance.max(0.0));
        }
    }
}

#[cfg(test)]
mod tests;
