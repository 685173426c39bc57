use agon_rating::{
    Crosstable, RatingError, RatingOptions, Ratings, Results, Standing, ratings, standings,
};
use agon_record::{Event, Ledger, Tally};

/// All that is worked out from one event's games.
pub struct Tables<'a> {
    /// The games that count.
    pub tally: Tally<'a>,
    /// The standings, from the top.
    pub standings: Vec<Standing>,
    /// The points of each engine against each other.
    pub crosstable: Crosstable,
    /// The ratings from this event alone. Only a field of many thousands has none.
    pub ratings: Result<Ratings, RatingError>,
}

impl<'a> Tables<'a> {
    /// The tables of the event in `ledger`.
    pub fn of(ledger: &'a Ledger) -> Self {
        let tally = Tally::of(ledger);
        let (standings, crosstable) = {
            let (results, rules) = tally.for_standings();
            (standings(&results, &rules), Crosstable::new(&results))
        };
        let results = tally.for_ratings();
        let ratings = ratings(&results, &rating_options([ledger.event()], &results));
        Self { tally, standings, crosstable, ratings }
    }
}

/// The default options, with the anchor of the last of `events` whose anchor has played.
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
