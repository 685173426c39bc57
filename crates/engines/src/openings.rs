//! Openings: moves from the start to a position that is not yet decided.

mod balanced;
mod drawn;
mod listed;
mod two_turns;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use agon_rules::{Family, Game, GameName, Move, Position};

pub use balanced::{balanced_openings, default_turns};

use crate::{derive_seed, rng::shuffled, tactics::wins_at_once};
use drawn::Drawn;
use listed::Listed;
use two_turns::TwoTurns;

/// Why openings cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum OpeningsError {
    /// More turns than [`max_turns`].
    #[error(
        "an opening of {game} has at most {} turns, so that a game is left to play; {turns} is too many",
        max_turns(*.game)
    )]
    TooLong { game: GameName, turns: u32 },
    /// A larger book than is made.
    #[error("a book has at most {limit} openings; {count} is too many")]
    TooMany { count: usize, limit: usize },
    /// There are not that many balanced openings.
    #[error(
        "{count} distinct, balanced {turns}-turn openings of {game} were asked for, but {}; \
         ask for fewer openings or another number of turns",
        if *.is_bound { format!("there are at most {found}") } else { format!("only {found} were found") }
    )]
    TooFew { game: GameName, turns: u32, count: usize, found: usize, is_bound: bool },
}

/// The most turns of an opening: half of the empty squares in Amazons, and 40 in Neutron.
pub fn max_turns(game: GameName) -> u32 {
    match game.start() {
        Position::Amazons(start) => start.empty().len() / 2,
        _ => 40,
    }
}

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

fn is_undecided(position: &Position) -> bool {
    position.ending().is_none()
        && !position.is_separated()
        && !(position.name().family() == Family::Neutron && wins_at_once(position))
}

/// Stands for a position in a set, in an eighth of its memory. Only equality matters, so the hash function
/// need not be stable.
fn fingerprint(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
