//! Gives each pair its opening, at random or from a book.

use std::sync::{Mutex, MutexGuard, PoisonError};

use agon_engines::RandomOpenings;
use agon_model::{
    Event, Opening, digest,
    rng::{Rng, derive_seed},
};
use agon_rules::GameName;
use agon_tournament::{GameKey, format::properties_of};

/// An event's openings.
pub enum Book {
    /// Random turns from the start position of a game.
    Random(GameName, Box<Mutex<RandomOpenings>>),
    /// The openings of a book. There is at least one.
    Listed(Vec<Opening>),
}

impl Book {
    /// The opening of a game. Every pairing of a round gets the same ones.
    pub fn opening(&self, event: &Event, game: GameKey) -> Opening {
        let rounds_before = u64::from(game.round.saturating_sub(1));
        self.get(rounds_before * per_round(event) + u64::from(game.pair) - 1)
    }

    pub(crate) fn get(&self, index: u64) -> Opening {
        match self {
            Self::Random(game, random) => {
                Opening { position: game.start(), moves: locked(random).get(index) }
            }
            Self::Listed(all) => all[(index % all.len() as u64) as usize].clone(),
        }
    }

    /// How many different openings there are, where that is known.
    pub(crate) fn distinct(&self) -> Option<u64> {
        match self {
            Self::Random(_, random) => locked(random).distinct(),
            Self::Listed(all) => Some(all.len() as u64),
        }
    }

    /// The openings in the order that `seed` gives them.
    pub(crate) fn shuffled(mut openings: Vec<Opening>, seed: u64) -> Self {
        let mut rng = Rng::new(derive_seed(seed, b"book"));
        for last in (1..openings.len()).rev() {
            openings.swap(last, rng.below(last as u64 + 1) as usize);
        }
        Self::Listed(openings)
    }
}

/// The lock is for the generator's cache. An index gives the same opening whichever thread asks
/// first.
fn locked(random: &Mutex<RandomOpenings>) -> MutexGuard<'_, RandomOpenings> {
    random.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The openings that one round may use.
fn per_round(event: &Event) -> u64 {
    let extra = properties_of(event).extra_pairs;
    u64::from(event.pairs) + u64::from(extra)
}

/// A digest of what a book holds, however it was spelled or saved.
pub(crate) fn book_digest(openings: &[Opening]) -> String {
    digest(openings.iter().map(|opening| {
        let moves = opening.moves.iter().map(|played| format!(" {played}"));
        opening.position.to_string() + &moves.collect::<String>()
    }))
}
