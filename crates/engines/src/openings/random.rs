//! The seeded sequence of random openings.

use agon_model::rng::{derive_seed, shuffled};
use agon_rules::{GameName, Move, Position};

use super::{
    enumerated::Enumerated, error::OpeningsError, length::max_turns, sampled::Sampled,
    two_turns::TwoTurns,
};

/// An endless, seeded sequence of openings with one number of turns.
///
/// No opening is finished or separated, and in Neutron the side to move cannot win at once.
///
/// Short openings are enumerated and shuffled, so no position repeats until all have been used.
/// Longer ones are sampled at random, and a repeat among the first 2^20 is sampled again.
pub struct RandomOpenings {
    seed: u64,
    source: Source,
}

enum Source {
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
            (Position::Amazons(start), 2) => Source::TwoTurns(TwoTurns::new(start)),
            (start @ Position::Amazons(_), ..2) | (start @ Position::Neutron(_), ..4) => {
                Source::Enumerated(Enumerated::new(start, turns))
            }
            (start, _) => Source::Sampled(Sampled::new(start, turns, seed)),
        };
        Ok(RandomOpenings { seed, source })
    }

    /// The number of different positions, if the openings are enumerated.
    pub fn distinct(&self) -> Option<u64> {
        match &self.source {
            Source::Enumerated(all) => Some(all.len()),
            Source::TwoTurns(all) => Some(all.len()),
            Source::Sampled(_) => None,
        }
    }

    /// The opening at `index`. It does not depend on which openings were requested before.
    pub fn get(&mut self, index: u64) -> Vec<Move> {
        let shuffled_index = |length| shuffled(index % length, length, self.seed);
        match &mut self.source {
            Source::Enumerated(all) => all.get(shuffled_index(all.len())),
            Source::TwoTurns(all) => all.get(shuffled_index(all.len())),
            Source::Sampled(sampled) => sampled.get(index),
        }
    }
}
