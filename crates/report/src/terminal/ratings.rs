use agon_rating::{Bound, Rating, Ratings};

use super::{Columns, aligned};

/// The ratings, with a word on whatever in them needs one.
pub fn ratings(ratings: &Ratings) -> String {
    let rows = ratings.rows();
    if rows.is_empty() {
        return "No games, so no ratings.\n".into();
    }
    let has_groups = rows.iter().any(|row| row.group > 1);
    let rating = |row: &Rating| match row.bound {
        Some(Bound::Floor) => format!("≥ {:.1}", row.elo),
        Some(_) => format!("≤ {:.1}", row.elo),
        None => format!("{:.1}", row.elo),
    };
    let error = |row: &Rating| row.error95.map_or(String::new(), |error| format!("± {error:.1}"));
    let mut table = Columns::default();
    table.numbers("#", rows.iter().map(|row| row.rank));
    table.text("Engine", rows.iter().map(|row| &row.engine));
    table.numbers("Rating", rows.iter().map(rating));
    table.numbers("95%", rows.iter().map(error));
    table.numbers("Games", rows.iter().map(|row| row.games));
    table.numbers("Points", aligned(rows.iter().map(|row| row.points)));
    table.counts("Group", rows.iter().map(|row| if has_groups { row.group as u64 } else { 0 }));

    let mut text = table.render();
    if rows.iter().any(|row| row.bound.is_some()) {
        text += "≥ and ≤ mark a bound: all games with the other engines went one way.\n";
    }
    if has_groups {
        text += "No games link the groups, so their ratings cannot be compared.\n";
    }
    text
}

/// How likely each engine is to be stronger than each other.
pub fn likelihoods(ratings: &Ratings) -> String {
    let rows = ratings.rows();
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
