//! Lays out a table of ratings with their error bars.

use agon_model::units::listed;
use agon_rating::{Bound, Rating};
use agon_tournament::format::view::{VersionRow, VersionTable};
use serde_json::{Value, json};

use super::{axis::Axis, links::Links};
use crate::words;

const MAX_ENGINES: usize = 500;
/// The Elo that the axis has on each side of a rating with no interval.
const ROOM_FOR_BOUND: f64 = 25.0;

/// One row of the table.
pub struct RatingRow<'a> {
    pub rating: &'a Rating,
    pub link: Option<String>,
    /// A line below the name, such as the change from the last version.
    pub remark: Option<String>,
}

/// The data for the table: each rating, and the position of its error bar. `more_notes` follow the
/// table's own.
pub fn table<'a>(
    all: impl Iterator<Item = RatingRow<'a>>,
    may_have_people: bool,
    more_notes: &[String],
) -> Value {
    let mut all = all.fuse();
    let rows = Vec::from_iter(all.by_ref().take(MAX_ENGINES));
    let mut ratings = Vec::from_iter(rows.iter().map(|row| row.rating.clone()));
    // A player's own versions may all be in one group, whose number then says nothing.
    let has_groups = ratings.iter().any(|row| row.group != ratings[0].group);
    ratings.iter_mut().filter(|_| !has_groups).for_each(|row| row.group = 1);
    let ends =
        |row: &Rating| [-1.0, 1.0].map(|way| row.elo + way * row.error95.unwrap_or(ROOM_FOR_BOUND));
    let axis = Axis::around(ratings.iter().flat_map(ends));
    let row = |RatingRow { rating, link, remark }: &RatingRow| {
        let at = axis.position(rating.elo);
        let bar = match rating.bound {
            Some(Bound::Floor) => [at, 100.0],
            Some(Bound::Ceiling) => [0.0, at],
            None if rating.error95.is_none() => [at; 2],
            None => ends(rating).map(|end| axis.position(end)),
        };
        let error =
            |error: f64| if error > 0.0 { format!("± {error:.0}") } else { "fixed".into() };
        json!({
            "rank": rating.rank,
            "engine": rating.engine,
            "link": link,
            "remark": remark,
            "rating": words::rating(rating, 0),
            "error": rating.error95.map(error),
            "games": rating.games,
            "group": has_groups.then_some(rating.group),
            "is_bound": rating.bound.is_some(),
            "at": at,
            "bar": bar,
        })
    };
    let mut notes = Vec::from_iter(words::rating_notes(&ratings, may_have_people));
    if let more @ 1.. = all.count() {
        notes.push(format!("These are the first {} of {}.", rows.len(), rows.len() + more));
    }
    notes.extend_from_slice(more_notes);
    json!({
        "names_title": words::names_title(may_have_people),
        "rows": Vec::from_iter(rows.iter().map(row)),
        "ticks": axis.ticks(6),
        "notes": notes,
    })
}

/// Says why a rating has fewer games than its player has results, if any was won by default.
pub fn note_on_defaults(has_defaults: bool) -> Vec<String> {
    Vec::from_iter(has_defaults.then(|| "A game that was won by default is not rated.".into()))
}

/// A league's table: the current versions, each with its change from the one that it replaced.
pub fn league_table(versions: &VersionTable, links: Links) -> Value {
    let (current, mut notes) = (versions.current(), versions.notes.clone());
    let unrated =
        Vec::from_iter(current.iter().filter(|it| it.rating.is_none()).map(|it| &it.name));
    if !unrated.is_empty() {
        notes.insert(0, format!("No games yet: {}.", listed(&unrated, unrated.len())));
    }
    let rows = current.iter().filter_map(|row| {
        let link = Some(links.name(&row.name, &row.player));
        Some(RatingRow { rating: row.rating.as_ref()?, link, remark: change(row) })
    });
    table(rows, false, &notes)
}

/// How a version compares with the one that it replaced.
pub fn change(row: &VersionRow) -> Option<String> {
    let change = row.change.as_ref()?;
    let gain = Some(words::likelihood(change)).filter(|it| !it.is_empty());
    let gain = gain.map_or(String::new(), |it| format!("; {it} likely a gain"));
    Some(format!("{} from {}{gain}", words::change(change), change.from))
}
