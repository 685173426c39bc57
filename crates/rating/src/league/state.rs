//! The league, and the calls that tell it what has happened.

use std::sync::OnceLock;

use super::Shortfall;
use super::forecast::Forecast;
use super::meetings::Meetings;
use super::roster::{Roster, Version, id};
use crate::rating::{Reference, ratings_from};
use crate::{EngineId, Game, RatingError, RatingOptions, Ratings, Results};

/// The versions of a league, their games, and the pairs that are being played.
///
/// A *pair* is two games from one opening, with the colours swapped. It is written as
/// `[own, opponent]`, and is played on the account of `own`.
///
/// A call is ignored if it has an id that the league's results do not have, or a game or a pair of
/// a version against itself.
#[derive(Clone, Debug)]
pub struct League {
    pub(super) results: Results,
    pub(super) roster: Roster,
    zero: Option<EngineId>,
    /// The table, until something changes it.
    published: OnceLock<Result<Ratings, RatingError>>,
    pub(super) forecast: Option<Forecast>,
    /// The shortfalls, if the league has stopped and nothing has changed since.
    pub(super) stopped: Option<Vec<(EngineId, Shortfall)>>,
}

impl League {
    /// A league that plays until each current version's `error95` is at most `precision`.
    ///
    /// The engines of `results` are the versions, in order of arrival. None is current yet. Nothing
    /// is fitted until it is needed.
    pub fn new(results: Results, precision: f64) -> Self {
        let mut roster = Roster {
            versions: vec![Version::default(); results.engines().len()],
            meetings: Meetings::new(),
            precision,
            own_limit: 1000,
            meeting_limit: None,
        };
        results.engines().for_each(|_| roster.meetings.add_version());
        for game in results.rated() {
            count_game(&mut roster, game);
        }
        let published = OnceLock::new();
        Self { results, roster, zero: None, published, forecast: None, stopped: None }
    }

    /// The versions and their games.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Returns the id of the version with this name, and adds the version if it is new.
    pub fn add_version(&mut self, name: &str) -> EngineId {
        let version = self.results.engine(name);
        if !self.knows(version) {
            self.roster.versions.push(Version::default());
            self.roster.meetings.add_version();
            self.stopped = None;
        }
        version
    }

    /// Limits the pairs that one version plays on its own account, and the pairs that two versions
    /// play against each other. The defaults are 1000 and no limit.
    pub fn limit_pairs(&mut self, own_account: u32, per_pairing: Option<u32>) {
        (self.roster.own_limit, self.roster.meeting_limit) = (own_account, per_pairing);
        self.stopped = None;
    }

    /// Makes a version current. The version that it `replaced` is then no longer current.
    pub fn set_current(&mut self, version: EngineId, replaced: Option<EngineId>) {
        if !self.knows(version) {
            return;
        }
        let replaced = replaced.filter(|&old| old != version && self.knows(old));
        replaced.into_iter().for_each(|old| self.retire(old));
        let entry = &mut self.roster.versions[version.index()];
        let role = (true, replaced.map(EngineId::index));
        if (entry.current, entry.replaced) != role {
            (entry.current, entry.replaced) = role;
            self.roles_changed();
        }
    }

    /// Makes a version no longer current, though nothing replaces it. It remains an opponent.
    pub fn retire(&mut self, version: EngineId) {
        if let Some(entry) = self.roster.versions.get_mut(version.index()).filter(|v| v.current) {
            entry.current = false;
            self.roles_changed();
        }
    }

    /// Fixes a version's rating. It then plays only as an opponent, and never falls short.
    pub fn set_fixed(&mut self, version: EngineId, elo: f64) {
        if !self.knows(version) || self.roster.versions[version.index()].fixed == Some(elo) {
            return;
        }
        let other = self.roster.fixed().next().map_or(version.index(), |(other, _)| other);
        self.roster.meetings.connect(version.index(), other);
        self.roster.versions[version.index()].fixed = Some(elo);
        self.forecast = None;
        self.table_changed();
    }

    /// Keeps an earlier answer of [`zero`](Self::zero). Otherwise zero moves if an earlier version,
    /// which had won or lost every game, gets a finite rating. Fixed ratings override this.
    pub fn keep_zero(&mut self, version: EngineId) {
        if self.knows(version) && self.zero.replace(version) != Some(version) {
            let table = self.published.get().and_then(|table| table.as_ref().ok());
            if table.is_none_or(|table| table.anchor != Some(version)) {
                self.roles_changed();
            }
        }
    }

    /// Counts a pair that an earlier run chose towards the limits.
    pub fn add_pairing(&mut self, pairing: [EngineId; 2]) {
        let Some(index) = self.meeting(pairing) else { return };
        let own = &mut self.roster.versions[pairing[0].index()];
        let meeting = &mut self.roster.meetings.all[index];
        (own.pairs, meeting.pairs) = (own.pairs.saturating_add(1), meeting.pairs.saturating_add(1));
        self.stopped = None;
    }

    /// Marks a pair as pending until [`end_pairing`](Self::end_pairing). It is for an unfinished
    /// pair of an earlier run, which [`add_pairing`](Self::add_pairing) has already counted.
    pub fn resume_pairing(&mut self, pairing: [EngineId; 2]) {
        let Some(index) = self.meeting(pairing) else { return };
        let meeting = &mut self.roster.meetings.all[index];
        meeting.pending_pairs[meeting.side(pairing[0].index())] += 1;
        meeting.pending_games += 2.0;
        self.roster.versions[pairing[0].index()].pending += 1;
        self.meeting_changed(index);
    }

    /// Ends a pending pair, whether or not its games were played. Add its games first.
    pub fn end_pairing(&mut self, pairing: [EngineId; 2]) {
        let Some(index) = self.meeting(pairing) else { return };
        let meeting = &mut self.roster.meetings.all[index];
        let side = meeting.side(pairing[0].index());
        if meeting.pending_pairs[side] > 0 {
            meeting.pending_pairs[side] -= 1;
            let pairs: u32 = meeting.pending_pairs.iter().sum();
            meeting.pending_games = meeting.pending_games.min(2.0 * f64::from(pairs));
            self.roster.versions[pairing[0].index()].pending -= 1;
            self.meeting_changed(index);
        }
    }

    /// Adds a finished game.
    pub fn add_game(&mut self, game: Game) {
        if self.meeting([game.white(), game.black()]).is_some() {
            self.results.push(game);
            let index = count_game(&mut self.roster, &game);
            self.meeting_changed(index);
            self.table_changed();
        }
    }

    /// The maximum-likelihood ratings of every version that has played.
    ///
    /// Error bars are measured from the fixed ratings, or else from the mean of the current
    /// versions and those that they replaced. The table is kept until something changes it.
    ///
    /// # Errors
    /// As for [`ratings`](crate::ratings()), except that a fixed version need not have played.
    pub fn ratings(&self) -> Result<Ratings, RatingError> {
        self.published().clone()
    }

    /// The version that is rated 0: the earliest with a finite rating, unless another is
    /// [kept](Self::keep_zero). It is `None` if there is none yet, or if ratings are fixed.
    pub fn zero(&self) -> Option<EngineId> {
        if self.roster.fixed().next().is_some() {
            return None;
        }
        self.published().as_ref().ok()?.anchor
    }

    pub(super) fn published(&self) -> &Result<Ratings, RatingError> {
        self.published.get_or_init(|| {
            let played = self.roster.fixed().filter(|&(v, _)| self.roster.versions[v].games > 0);
            let options = played.fold(RatingOptions::default(), |options, (version, elo)| {
                options.fixed(self.results.name(id(version)), elo)
            });
            let reference = Reference { members: self.roster.reference(), zero: self.zero };
            ratings_from(&self.results, &options, Some(&reference))
        })
    }

    fn knows(&self, version: EngineId) -> bool {
        version.index() < self.roster.versions.len()
    }

    fn meeting(&mut self, [a, b]: [EngineId; 2]) -> Option<usize> {
        (a != b && self.knows(a.max(b))).then(|| self.roster.meetings.index(a.index(), b.index()))
    }

    fn meeting_changed(&mut self, index: usize) {
        self.forecast.iter_mut().for_each(|forecast| forecast.meeting_changed(index));
        self.stopped = None;
    }

    fn roles_changed(&mut self) {
        self.forecast.iter_mut().for_each(Forecast::roles_changed);
        self.table_changed();
    }

    fn table_changed(&mut self) {
        self.forecast.iter_mut().for_each(|forecast| forecast.age += 1);
        self.published.take();
        self.stopped = None;
    }
}

/// Returns the index of the game's meeting.
fn count_game(roster: &mut Roster, game: &Game) -> usize {
    game.sides().iter().for_each(|side| roster.versions[side.engine].games += 1);
    roster.meetings.add_game(game)
}
