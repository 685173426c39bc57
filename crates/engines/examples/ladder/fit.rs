//! Fits ratings to all the games together, and finds their errors by a bootstrap over pairs.

use agon_engines::ladder::Rung;
use agon_model::rng::Rng;
use agon_rating::{Game, RatingOptions, Results, ratings};

use crate::{
    Result,
    pairing::{Gap, Pairing, Z95},
};

/// The rung that fixes the scale of every game, and its rating.
pub const ANCHOR: (&str, f64) = ("search-3k", 2000.0);

const RESAMPLES: usize = 1000;

/// The ratings of the rungs, in their order.
pub struct Fit {
    pub elo: Vec<f64>,
    /// The ratings again, for each resampling of the pairs.
    resampled: Vec<Vec<f64>>,
}

impl Fit {
    pub fn new(rungs: &[Rung], pairings: &[Pairing]) -> Result<Fit> {
        let mut rng = Rng::new(1);
        let resample = |_| rate(rungs, pairings, |_, count| rng.below(count as u64) as usize);
        let resampled = (0..RESAMPLES).map(resample).collect::<Result<_>>()?;
        Ok(Fit { elo: rate(rungs, pairings, |index, _| index)?, resampled })
    }

    /// The lead of the rung at `upper` over the rung at `lower`.
    pub fn gap(&self, lower: usize, upper: usize) -> Gap {
        let lead = |elo: &Vec<f64>| elo[upper] - elo[lower];
        let elo = lead(&self.elo);
        let squares: f64 = self.resampled.iter().map(|other| (lead(other) - elo).powi(2)).sum();
        Gap { elo, error95: Z95 * (squares / RESAMPLES as f64).sqrt() }
    }
}

/// Rates the rungs. `pick(index, count)` chooses which of a pairing's `count` pairs is counted in
/// place of the one at `index`.
fn rate(
    rungs: &[Rung],
    pairings: &[Pairing],
    mut pick: impl FnMut(usize, usize) -> usize,
) -> Result<Vec<f64>> {
    let mut results = Results::new();
    let ids: Vec<_> = rungs.iter().map(|rung| results.engine(rung.name)).collect();
    for Pairing { lower, upper, pairs } in pairings {
        for index in 0..pairs.len() {
            let [first, second] = pairs[pick(index, pairs.len())];
            results.push(Game::new(ids[*upper], ids[*lower], first));
            results.push(Game::new(ids[*lower], ids[*upper], second));
        }
    }
    let table = ratings(&results, &RatingOptions::default().anchor(ANCHOR.0, ANCHOR.1))?;
    let elo_of = |rung: &Rung| {
        let row = table.rows().iter().find(|row| row.engine == rung.name && row.bound.is_none());
        Ok(row.ok_or_else(|| format!("{} has no finite rating; add a rung", rung.name))?.elo)
    };
    rungs.iter().map(elo_of).collect()
}
