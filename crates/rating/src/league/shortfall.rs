//! Says which current versions are not at the precision, and why.

use super::League;
use super::forecast::Forecast;
use super::linking::OpenLeads;
use super::roster::{CanMeet, id};
use crate::{Bound, EngineId, Ratings};

/// Why a current version is not at the precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortfall {
    /// It has more games to play.
    Unfinished,
    /// It can meet no version against which a game would help.
    NoOpponent,
    /// It won every game against its strongest opponents, or its [block](crate::MAX_BLOCK) did.
    TooStrong,
    /// It lost every game against its weakest opponents, or its [block](crate::MAX_BLOCK) did.
    TooWeak,
    /// It has played as many pairs on its own account as it may.
    PairLimit,
    /// It has played every opening against each opponent that would help.
    OpeningsUsed,
}

impl League {
    /// The current versions that are not at the precision in `ratings`, which should be the latest
    /// answer of [`ratings`](Self::ratings). They are in order of arrival.
    ///
    /// Once [`next_pairing`](Self::next_pairing) has stopped the league, the reasons allow for what
    /// its `can_meet` refused. Until then, they assume that any two versions can meet.
    pub fn shortfalls(&self, ratings: &Ratings) -> Vec<(EngineId, Shortfall)> {
        if let Some(shortfalls) = &self.stopped {
            return shortfalls.clone();
        }
        match Forecast::new(ratings, &self.results, &self.roster) {
            Some(forecast) => self.find_shortfalls(ratings, &forecast, None),
            None => self.roster.to_rate().map(|v| (id(v), Shortfall::Unfinished)).collect(),
        }
    }

    /// `stopped_with` is the test with which the league stopped, if it has.
    pub(super) fn find_shortfalls(
        &self,
        ratings: &Ratings,
        forecast: &Forecast,
        stopped_with: Option<CanMeet>,
    ) -> Vec<(EngineId, Shortfall)> {
        let roster = &self.roster;
        let row = |version| ratings.row(self.results.name(id(version)));
        let in_first_group = || roster.to_rate().min_by_key(|&v| row(v).map_or(!0, |r| r.group));
        let centre = roster.fixed().next().map(|(version, _)| version).or_else(in_first_group);
        let can_meet = |own, opponent| {
            own != opponent && stopped_with.is_none_or(|can_meet| can_meet(id(own), id(opponent)))
        };

        let shortfall = |version: usize| {
            let (error, bound) = row(version).map_or((None, None), |row| (row.error95, row.bound));
            let is_linked = error.is_some()
                && bound.is_none()
                && centre.is_some_and(|centre| roster.meetings.are_connected(version, centre));
            let is_precise = error.is_some_and(|error| error <= roster.precision);
            if is_linked && is_precise {
                return None;
            }
            let block_of = &forecast.blocks.block_of;
            let block = forecast.blocks.around(version);
            let open = (!is_linked).then(|| OpenLeads::new(block, forecast, roster));
            let would_help = |&opponent: &usize| match &open {
                Some(open) if block_of[opponent] != block_of[version] => {
                    open.allow(version, opponent, forecast, roster)
                }
                Some(_) => !is_precise && stopped_with.is_none(),
                None => block_of[opponent] == block_of[version],
            };
            let opponents: Vec<usize> =
                (0..block_of.len()).filter(would_help).filter(|&v| can_meet(version, v)).collect();
            let given_up = match bound {
                _ if !(0..block_of.len()).any(|v| can_meet(version, v)) => Shortfall::NoOpponent,
                Some(Bound::Floor) => Shortfall::TooStrong,
                Some(Bound::Ceiling) => Shortfall::TooWeak,
                None => Shortfall::NoOpponent,
            };
            Some(if roster.versions[version].pending > 0 {
                Shortfall::Unfinished
            } else if opponents.is_empty() {
                given_up
            } else if roster.pairs_left(version) == 0 {
                Shortfall::PairLimit
            } else if !opponents.iter().any(|&opponent| roster.has_openings(version, opponent)) {
                Shortfall::OpeningsUsed
            } else if stopped_with.is_some() {
                given_up
            } else {
                Shortfall::Unfinished
            })
        };
        roster.to_rate().filter_map(|version| Some((id(version), shortfall(version)?))).collect()
    }
}
