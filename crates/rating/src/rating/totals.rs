//! Rates games that are too many to keep, from their sums alone.

use super::{RatingError, RatingOptions, Ratings, ratings};
use crate::Results;

/// The games and points of each pairing. Bradley-Terry needs no more than these, so its memory does
/// not grow with the number of games.
///
/// ```
/// use agon_rating::{Outcome, RatingOptions, Results, Totals, ratings};
///
/// let mut evening = Results::new();
/// evening.add("ash", "birch", Outcome::WhiteWins);
/// evening.add("birch", "ash", Outcome::Draw);
///
/// let (mut totals, mut season) = (Totals::new(), Results::new());
/// for _ in 0..10 {
///     totals.add(&evening);
///     season.append(&evening);
/// }
/// let whole = ratings(&season, &RatingOptions::default().fixed("birch", 1500.0))?;
/// assert_eq!(totals.ratings(&[("birch", 1500.0)])?.rows(), whole.rows());
/// assert!(totals.has_played("ash") && !totals.has_played("cedar"));
/// # Ok::<(), agon_rating::RatingError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Totals(Results);

impl Totals {
    /// Totals of no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds those games of `results` that count in a rating. Engines with the same name are one.
    pub fn add(&mut self, results: &Results) {
        let mut ids = vec![None; results.engines().len()];
        for game in results.rated() {
            let [white, black] = [game.white(), game.black()].map(|engine| {
                *ids[engine.index()].get_or_insert_with(|| self.0.engine(results.name(engine)))
            });
            self.0.add_to_sums([white, black], game.outcome().white_points());
        }
    }

    /// Whether the engine with this name has a game that counts in a rating.
    pub fn has_played(&self, name: &str) -> bool {
        self.0.find(name).is_some()
    }

    /// The Bradley-Terry ratings, with some [`fixed`](RatingOptions::fixed) ones.
    ///
    /// # Errors
    /// As for [`ratings`](crate::ratings()).
    pub fn ratings(&self, fixed: &[(&str, f64)]) -> Result<Ratings, RatingError> {
        let fix = |options: RatingOptions, &(name, elo): &(&str, f64)| options.fixed(name, elo);
        ratings(&self.0, &fixed.iter().fold(RatingOptions::default(), fix))
    }
}
