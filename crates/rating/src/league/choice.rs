//! Chooses the next pair, and decides when to fit again and when to stop.

use super::forecast::Forecast;
use super::roster::{CanMeet, id};
use super::{League, linking, refining};
use crate::EngineId;

impl League {
    /// Chooses the next pair, which is pending until [`end_pairing`](Self::end_pairing).
    ///
    /// The first version is current and not fixed. Its opponent may be any version for which
    /// `can_meet(own, opponent)` is true. Pending pairs are taken into account.
    ///
    /// `None` means that there is nothing to play now, so ask again after a pending pair has ended.
    /// If none is pending, the league has stopped, and [`shortfalls`](Self::shortfalls) says who is
    /// not at the precision. It also stops if [`ratings`](Self::ratings) fails.
    pub fn next_pairing(
        &mut self,
        can_meet: &dyn Fn(EngineId, EngineId) -> bool,
    ) -> Option<[EngineId; 2]> {
        if self.is_fit_due() {
            self.forecast = None;
        }
        let mut choice = self.choose(can_meet);
        if choice.is_none() && !self.roster.has_pending() {
            // Only the published fit may stop the league, so that a second run plays nothing.
            if self.forecast.take_if(|forecast| forecast.age > 0).is_some() {
                choice = self.choose(can_meet);
            }
            if let (None, Ok(ratings), Some(forecast)) = (choice, self.published(), &self.forecast)
            {
                self.stopped = Some(self.find_shortfalls(ratings, forecast, Some(can_meet)));
            }
        }
        let pairing = choice?.map(id);
        self.add_pairing(pairing);
        self.resume_pairing(pairing);
        Some(pairing)
    }

    fn choose(&mut self, can_meet: CanMeet) -> Option<[usize; 2]> {
        if self.forecast.is_none() {
            let ratings = self.published().as_ref().ok()?;
            self.forecast = Forecast::new(ratings, &self.results, &self.roster);
        }
        let (forecast, roster) = (self.forecast.as_mut()?, &self.roster);
        forecast.update(roster);
        refining::mark_too_wide(forecast, roster);
        linking::choose(forecast, roster, can_meet)
            .or_else(|| refining::choose(forecast, roster, can_meet))
    }

    /// Whether the games have grown by an eighth since the fit, or the updates have become slow.
    fn is_fit_due(&self) -> bool {
        let Some(forecast) = &self.forecast else { return false };
        let versions = self.roster.versions.len();
        forecast.age > (self.results.len() / 8).max(versions / 4)
            || forecast.age > 0 && forecast.covariance.updates() > versions.max(1000)
    }
}
