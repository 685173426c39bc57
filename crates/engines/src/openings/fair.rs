//! The seeded sequence of fair Neutron openings.

use std::sync::{Mutex, MutexGuard, PoisonError};

use agon_model::rng::{derive_seed, mix, shuffled};
use agon_rules::{GameName, Move};
use rustc_hash::FxHashMap;

use super::{
    buckets::Buckets,
    fair_book::FairBook,
    safety::{SafetyProver, default_safe_turns},
};
use crate::budget::Budget;

/// The turns in each opening. After 4 turns, `neutron` has too few fair positions for a long match.
const TURNS: u32 = 6;

/// The number of buckets for `neutron`. With its book, that is enough for a match of 20,000 pairs.
const NEUTRON_BUCKETS: u64 = 1 << 14;

/// The number of buckets for the other games. They have no book, so every opening costs a search,
/// whose time grows with the number of buckets.
const OTHER_BUCKETS: u64 = 1 << 12;

/// The most proved openings that are cached.
const MAX_CACHED: usize = 1 << 16;

/// An endless, seeded sequence of Neutron openings from which neither side can force a win within
/// [`default_safe_turns`].
///
/// It starts with the game's built-in book, if it has one, shuffled by the seed. Each later opening
/// is found and proved when it is first asked for, which takes some hundredths of a second.
///
/// Mirror images count as one position. No position of the book occurs twice. Two later openings
/// can have the same position only if their indexes differ by a multiple of 16,384 in `neutron`,
/// and of 4,096 in the other games, or if the search for one of them gave up on its bucket.
pub struct FairOpenings {
    game: GameName,
    safe_turns: u32,
    seed: u64,
    book: &'static FairBook,
    /// Every game of a round asks for the same opening, so a proof is done only once.
    cache: Mutex<FxHashMap<u64, Vec<Move>>>,
}

impl FairOpenings {
    /// The openings in the order that `seed` gives, or `None` if `game` is Amazons.
    pub fn new(game: GameName, seed: u64) -> Option<FairOpenings> {
        Some(FairOpenings {
            game,
            safe_turns: default_safe_turns(game)?,
            seed: derive_seed(seed, b"fair openings"),
            book: FairBook::of(game),
            cache: Mutex::default(),
        })
    }

    /// How many of the first openings come from the book, and so need no proof.
    pub fn ready(&self) -> u64 {
        self.book.lines.len() as u64
    }

    /// The number of turns in every opening.
    pub fn turns(&self) -> u32 {
        TURNS
    }

    /// The opening at `index`. It does not depend on the machine, nor on which openings were
    /// requested before.
    pub fn get(&self, index: u64) -> Vec<Move> {
        if index < self.ready() {
            return self.book.lines[shuffled(index, self.ready(), self.seed) as usize].clone();
        }
        if let Some(line) = self.cache().get(&index) {
            return line.clone();
        }
        // The lock is not held during the proof, so that threads can prove at the same time.
        let line = self.prove(index);
        let mut cache = self.cache();
        if cache.len() == MAX_CACHED {
            cache.clear();
        }
        cache.insert(index, line.clone());
        line
    }

    fn cache(&self) -> MutexGuard<'_, FxHashMap<u64, Vec<Move>>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn prove(&self, index: u64) -> Vec<Move> {
        let count = if self.game == GameName::NEUTRON { NEUTRON_BUCKETS } else { OTHER_BUCKETS };
        let bucket = shuffled(index % count, count, self.seed);
        let mut prover = SafetyProver::new(self.game, self.safe_turns);
        // With no limit on nodes, the answer depends on the rules alone and not on the solver.
        let mut budget = Budget::new(None, None);
        Buckets::new(self.game, count).find(bucket, TURNS, mix(self.seed, index), |position| {
            !self.book.contains(position) && prover.is_safe(position, &mut budget) == Ok(true)
        })
    }
}
