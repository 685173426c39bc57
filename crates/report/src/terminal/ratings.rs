//! The tables of ratings and of likelihoods of superiority.

use agon_rating::{Rating, Ratings};

use super::table::Columns;
use crate::{listed_ratings::ListedRatings, standings_columns::aligned, words};

/// The ratings, with a note on any bounds or unconnected groups.
pub fn ratings(list: &ListedRatings) -> String {
    let rows = &list.rows;
    if rows.is_empty() {
        return "No games, so no ratings.\n".into();
    }
    let has_groups = rows.iter().any(|row| row.group > 1);
    let error = |row: &Rating| row.error95.map_or(String::new(), |error| format!("± {error:.1}"));
    let mut table = Columns::default();
    table.numbers("#", rows.iter().map(|row| row.rank));
    table.text(words::names_title(list.may_have_people), rows.iter().map(|row| &row.engine));
    table.numbers("Rating", rows.iter().map(|row| words::rating(row, 1)));
    table.numbers("95%", rows.iter().map(error));
    table.numbers("Games", rows.iter().map(|row| row.games));
    table.numbers("Points", aligned(rows.iter().map(|row| row.points)));
    let change = |change: &Option<f64>| match change {
        None => "new".into(),
        Some(change) if change.abs() < 0.05 => "0.0".into(),
        Some(change) => format!("{change:+.1}"),
    };
    table.numbers("Change", list.changes.iter().flatten().map(change));
    table.counts("Group", rows.iter().map(|row| if has_groups { row.group as u64 } else { 0 }));

    words::rating_notes(rows, list.may_have_people)
        .fold(table.render(), |text, note| text + &note + "\n")
}

/// A table of the likelihood that each engine is stronger than each of the others.
pub fn likelihoods(ratings: &Ratings, rows: &[Rating]) -> String {
    let mut table = Columns::default();
    table.numbers("#", 1..=rows.len());
    table.text("Engine", rows.iter().map(|row| &row.engine));
    for (number, other) in (1..).zip(rows) {
        let percent = |row: &Rating| match ratings.los(&row.engine, &other.engine) {
            Some(likelihood) => format!("{:.1}%", 100.0 * likelihood),
            None => "-".into(),
        };
        table.numbers(&format!("over {number}"), rows.iter().map(percent));
    }
    table.render()
        + "The likelihood that the row's engine is stronger; - where the games cannot tell.\n"
}
