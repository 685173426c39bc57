//! Lays out the ratings and their error bars.

use agon_rating::{Bound, Rating};
use agon_store::{CombinedGames, rating_warnings};
use serde_json::{Value, json};

use super::axis::Axis;
use crate::{tables::default_ratings, words};

const MAX_ENGINES: usize = 500;

/// The data for the plot of ratings: each engine's rating, and the position of its error bar.
pub fn plot(games: &CombinedGames) -> Option<Value> {
    let ratings = match default_ratings(games) {
        Ok(ratings) if ratings.rows().is_empty() => return None,
        Ok(ratings) => ratings,
        Err(error) => return Some(json!({ "rows": [], "notes": [error.to_string()] })),
    };
    let rows = &ratings.rows()[..ratings.rows().len().min(MAX_ENGINES)];
    let ends = |row: &Rating| [-1.0, 1.0].map(|way| row.elo + way * row.error95.unwrap_or(0.0));
    let axis = Axis::around(rows.iter().flat_map(ends));
    let has_groups = rows.iter().any(|row| row.group > 1);
    let row = |row: &Rating| {
        let at = axis.position(row.elo);
        let bar = match row.bound {
            Some(Bound::Floor) => [at, 100.0],
            Some(Bound::Ceiling) => [0.0, at],
            None => ends(row).map(|end| axis.position(end)),
        };
        json!({
            "rank": row.rank,
            "engine": row.engine,
            "rating": words::rating(row, 0),
            "error": row.error95.map(|error| format!("± {error:.0}")),
            "group": has_groups.then_some(row.group),
            "is_bound": row.bound.is_some(),
            "at": at,
            "bar": bar,
        })
    };
    let mut notes = Vec::from_iter(words::rating_notes(rows, games.may_have_people()));
    if rows.len() < ratings.rows().len() {
        notes.push(format!("These are the first {} of {}.", rows.len(), ratings.rows().len()));
    }
    notes.extend(rating_warnings(games, &[]).iter().map(|it| format!("Note: {it}.")));
    let rows = Vec::from_iter(rows.iter().map(row));
    Some(json!({ "rows": rows, "ticks": axis.ticks(7), "notes": notes }))
}
