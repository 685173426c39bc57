//! The seeded sequence of random openings.

use agon_rules::{GameName, Move, Position};

use super::drawn::Drawn;
use super::listed::Listed;
use super::two_turns::TwoTurns;
use super::{OpeningsError, max_turns};
use crate::{derive_seed, rng::shuffled};

/// An endless, seeded sequence of openings with one number of turns.
///
/// No opening is finished or separated, and in Neutron the side to move cannot win at once. Short openings
/// are all numbered and shuffled, so no position comes again until each has been used. Longer ones are
/// drawn at random, and among the first 2^20 a repeat is drawn again.
pub struct RandomOpenings {
    seed: u64,
    source: Source,
}

enum Source {
    Listed(Listed),
    TwoTurns(TwoTurns),
    Drawn(Drawn),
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
                Source::Listed(Listed::new(start, turns))
            }
            (start, _) => Source::Drawn(Drawn::new(start, turns, seed)),
        };
        Ok(RandomOpenings { seed, source })
    }

    /// How many different positions there are, if they have been numbered.
    pub fn distinct(&self) -> Option<u64> {
        match &self.source {
            Source::Listed(all) => Some(all.len()),
            Source::TwoTurns(all) => Some(all.len()),
            Source::Drawn(_) => None,
        }
    }

    /// The opening at `index`, whatever was asked for before.
    pub fn get(&mut self, index: u64) -> Vec<Move> {
        let place = |length| shuffled(index % length, length, self.seed);
        match &mut self.source {
            Source::Listed(all) => all.get(place(all.len())),
            Source::TwoTurns(all) => all.get(place(all.len())),
            Source::Drawn(drawn) => drawn.get(index),
        }
    }
}
