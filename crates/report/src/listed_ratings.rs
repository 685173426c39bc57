//! A rating list as it is published: perhaps without some players, and with each one's change.

use std::collections::BTreeMap;

use agon_rating::{Rating, Ratings, StartRating};

/// The rows of a list that are shown.
#[derive(Clone, Debug)]
pub struct ListedRatings {
    /// The rows, ranked among themselves.
    pub rows: Vec<Rating>,
    /// If the list follows an earlier one, each row's change. A newcomer has none.
    pub changes: Option<Vec<Option<f64>>>,
    /// Whether any player is not known to be an engine.
    pub may_have_people: bool,
}

impl ListedRatings {
    /// Every row of `ratings`.
    pub fn all(ratings: &Ratings, may_have_people: bool) -> Self {
        Self { rows: ratings.rows().to_vec(), changes: None, may_have_people }
    }

    /// The rows that have at least `min_games` games, with their changes since `before`.
    pub fn of(
        ratings: &Ratings,
        min_games: u32,
        before: Option<&[StartRating]>,
        may_have_people: bool,
    ) -> Self {
        let mut rows =
            Vec::from_iter(ratings.rows().iter().filter(|row| row.games >= min_games).cloned());
        for group in rows.chunk_by_mut(|a, b| a.group == b.group) {
            let mut rank = 1;
            for tied in group.chunk_by_mut(|a, b| a.elo == b.elo) {
                tied.iter_mut().for_each(|row| row.rank = rank);
                rank += tied.len();
            }
        }
        let changes = before.map(|before| {
            let before = BTreeMap::from_iter(before.iter().map(|row| (&row.engine, row.elo)));
            // Adding 0 turns -0 into 0.
            let change = |row: &Rating| {
                Some(((row.elo - before.get(&row.engine)?) * 100.0).round() / 100.0 + 0.0)
            };
            rows.iter().map(change).collect()
        });
        Self { rows, changes, may_have_people }
    }

    /// The change of the row at the place `row`.
    pub fn change(&self, row: usize) -> Option<f64> {
        self.changes.as_ref()?[row]
    }
}
