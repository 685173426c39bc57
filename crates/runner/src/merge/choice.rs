use agon_record::{Entry, Error, Games, Ledger};
use rustc_hash::FxHashMap;

use super::rulings::Rulings;

/// One playing of each game that some folders hold, by folder and in its journal's order.
pub struct Choice<'a>(Vec<Vec<&'a Entry>>);

impl<'a> Choice<'a> {
    /// Of two playings the earlier holds, so that playing again cannot better a result. But if
    /// the first part `is_settled`, its games stay.
    pub fn among(parts: &'a [Ledger], rulings: &Rulings, is_settled: bool) -> Result<Self, Error> {
        let mut best = FxHashMap::default();
        for (index, part) in parts.iter().enumerate() {
            let mut games = Games::of(part)?;
            for (place, entry) in part.entries().iter().enumerate() {
                let game = games.as_played(entry)?;
                if rulings.set_aside(part, entry) {
                    continue;
                }
                let rank = (!is_settled || index > 0, game.started, index, place);
                let id = (entry.key.seats.map(|s| part.name(s)), entry.key.round, entry.key.pair);
                let known = best.entry(id).or_insert(rank);
                *known = rank.min(*known);
            }
        }
        let mut places =
            Vec::from_iter(best.into_values().map(|(.., index, place)| (index, place)));
        places.sort_unstable();
        let mut chosen = vec![Vec::new(); parts.len()];
        for (index, place) in places {
            chosen[index].push(&parts[index].entries()[place]);
        }
        Ok(Self(chosen))
    }

    pub fn of_part(&self, index: usize) -> &[&'a Entry] {
        &self.0[index]
    }
}
