//! Computes the standings, the crosstable and the ratings of one event, and the ratings of several.

use agon_rating::{Crosstable, Rating, RatingError, RatingOptions, Ratings, ratings};
use agon_store::CombinedGames;
use agon_tournament::{
    EventState, JournalIndex, StandingsTable,
    format::{rules_of, view::VersionTable},
};

/// The tables of one event.
pub struct Tables<'a> {
    games: CombinedGames<'a>,
    /// The standings.
    pub standings: StandingsTable,
    /// The points that each engine scored against each opponent.
    pub crosstable: Crosstable,
    /// The ratings from this event's games only. This is an error only if the event has many
    /// thousands of engines.
    pub ratings: Result<Ratings, RatingError>,
    /// In a league, the table of its versions.
    pub versions: Option<VersionTable>,
}

impl<'a> Tables<'a> {
    /// The tables of the event in `index`.
    pub fn of(index: &'a JournalIndex) -> Self {
        let games = CombinedGames::of_event(EventState::of(index));
        let (ratings, versions) = ratings_and_versions(&games);
        let mut standings = games.standings();
        // The results are dropped here, because a long run has millions.
        let crosstable = Crosstable::new(&std::mem::take(&mut standings.results));
        Self { games, standings, crosstable, ratings, versions }
    }

    /// The rows of `ratings.csv`, if the ratings could be computed. A league has only its current
    /// versions there.
    pub fn rating_rows(&self) -> Option<Vec<&Rating>> {
        match &self.versions {
            Some(all) => {
                Some(all.current().into_iter().filter_map(|row| row.rating.as_ref()).collect())
            }
            None => Some(self.ratings.as_ref().ok()?.rows().iter().collect()),
        }
    }

    /// The state of the event, which lists the games that count.
    pub fn state(&self) -> &EventState<'a> {
        &self.games.states[0]
    }
}

/// The table of versions, if `games` are those of one league and nothing else.
pub fn version_table(games: &CombinedGames) -> Option<Result<VersionTable, RatingError>> {
    let index = games.single_event()?.index;
    rules_of(index.event()).version_table(index)
}

/// The ratings that `agon ratings` gives by default. A league alone keeps its own scale.
pub fn default_ratings(games: &CombinedGames) -> Result<Ratings, RatingError> {
    ratings_and_versions(games).0
}

/// The [`default_ratings`], and the table of versions if `games` are those of one league.
pub fn ratings_and_versions(
    games: &CombinedGames,
) -> (Result<Ratings, RatingError>, Option<VersionTable>) {
    match version_table(games) {
        Some(Ok(table)) => (Ok(table.ratings.clone()), Some(table)),
        Some(Err(error)) => (Err(error), None),
        None => (fit(games), None),
    }
}

/// The ratings of `games`, with any ratings that an event fixes.
fn fit(games: &CombinedGames) -> Result<Ratings, RatingError> {
    let results = games.for_ratings();
    let fixed = games.versions.fixed_ratings(&results).into_iter();
    ratings(
        &results,
        &fixed.fold(RatingOptions::default(), |all, (name, elo)| all.fixed(name, elo)),
    )
}
