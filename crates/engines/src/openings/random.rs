//! The seeded sequence of random openings.

use agon_model::rng::{derive_seed, shuffled};
use agon_rules::{GameName, Move, Position};

use super::{
    enumerated::Enumerated, error::OpeningsError, length::max_turns, sampled::Sampled,
    two_turns::TwoTurns,
};

/// An endless, seeded sequence of openings that all have the same number of turns.
///
/// No opening ends in a finished or separated position, or in a Neutron position that the side to
/// move can win at once.
///
/// Short openings are enumerated and shuffled, so no position repeats until all have been used.
/// Longer openings are sampled at random. Among the first 2^20 of those, a sample that repeats an
/// earlier position is replaced by another.
pub struct RandomOpenings {
    seed: u64,
    source: OpeningSource,
}

enum OpeningSource {
    Enumerated(Enumerated),
    TwoTurns(TwoTurns),
    Sampled(Sampled),
}

impl RandomOpenings {
    /// The openings of `turns` turns, in the order that `seed` gives.
    ///
    /// # Errors
    /// If `turns` is over [`max_turns`].
    pub fn new(game: GameName, turns: u32, seed: u64) -> Result<RandomOpenings, OpeningsError> {
        if turns > max_turns(game) {
            return Err(OpeningsError::TooLong { game, turns });
        }
        let seed = derive_seed(seed, b"openings");
        let source = match (game.start(), turns) {
            (Position::Amazons(start), 2) => OpeningSource::TwoTurns(TwoTurns::new(start)),
            (start @ Position::Amazons(_), ..2) | (start @ Position::Neutron(_), ..4) => {
                OpeningSource::Enumerated(Enumerated::new(start, turns))
            }
            (start, _) => OpeningSource::Sampled(Sampled::new(start, turns, seed)),
        };
        Ok(RandomOpenings { seed, source })
    }

    /// The number of different positions, if the openings are enumerated.
    pub fn distinct(&self) -> Option<u64> {
        match &self.source {
            OpeningSource::Enumerated(all) => Some(all.len()),
            OpeningSource::TwoTurns(all) => Some(all.len()),
            OpeningSource::Sampled(_) => None,
        }
    }

    /// The opening at `index`. It does not depend on which openings were requested before.
    pub fn get(&mut self, index: u64) -> Vec<Move> {
        let shuffled_index = |length| shuffled(index % length, length, self.seed);
        match &mut self.source {
            OpeningSource::Enumerated(all) => all.get(shuffled_index(all.len())),
            OpeningSource::TwoTurns(all) => all.get(shuffled_index(all.len())),
            OpeningSource::Sampled(sampled) => sampled.get(index),
        }
    }
}
