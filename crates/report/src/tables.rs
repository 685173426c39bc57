//! Computes the standings, the crosstable and the ratings of one event, and the ratings of a source.

use std::slice;

use agon_model::Event;
use agon_rating::{
    Crosstable, RatingError, RatingOptions, Ratings, Results, Standing, ratings, standings,
};
use agon_store::Source;
use agon_tournament::{EventState, JournalIndex};

/// The tables of one event.
pub struct Tables<'a> {
    /// The state of the event, which lists the games that count.
    pub state: EventState<'a>,
    /// The standings, from the top.
    pub standings: Vec<Standing>,
    /// The points that each engine scored against each opponent.
    pub crosstable: Crosstable,
    /// The ratings from this event's games only. This is an error only if the event has many
    /// thousands of engines.
    pub ratings: Result<Ratings, RatingError>,
}

impl<'a> Tables<'a> {
    /// The tables of the event in `index`.
    pub fn of(index: &'a JournalIndex) -> Self {
        let state = EventState::of(index);
        let (standings, crosstable) = {
            let (results, rules) = state.for_standings();
            (standings(&results, &rules), Crosstable::new(&results))
        };
        let results = state.for_ratings();
        let ratings = ratings(&results, &rating_options([index.event()], &results));
        Self { state, standings, crosstable, ratings }
    }
}

/// The ratings that `agon ratings` gives for `source`.
pub fn fit(source: &Source) -> Result<Ratings, RatingError> {
    let results = Source::for_ratings(slice::from_ref(source));
    ratings(&results, &rating_options(source.indexes().iter().map(JournalIndex::event), &results))
}

/// The default rating options, plus an anchor: the engine whose rating is fixed. The anchor comes
/// from the last of `events` whose anchor engine has a game in `results`.
pub fn rating_options<'a>(
    events: impl IntoIterator<Item = &'a Event>,
    results: &Results,
) -> RatingOptions {
    let has_played = |(name, _): &(String, f64)| {
        let engine = results.find(name);
        results.games().iter().any(|game| [game.white(), game.black()].map(Some).contains(&engine))
    };
    match events.into_iter().filter_map(Event::rated_anchor).filter(has_played).last() {
        Some((name, elo)) => RatingOptions::default().anchor(name, elo),
        None => RatingOptions::default(),
    }
}
