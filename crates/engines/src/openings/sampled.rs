//! Samples openings at random, for lengths at which there are too many to enumerate.

use agon_model::rng::{Rng, mix};
use agon_rules::{Game, Move, Position};
use rustc_hash::FxHashSet;

use super::filter::{is_undecided, position_hash};
use crate::random::random_move;

/// Repeats are avoided only among the openings with an index below this. To avoid them, all earlier
/// openings must be generated and remembered, which costs time and memory.
const MAX_DISTINCT: u64 = 1 << 20;

/// The number of random moves that are tried in one position. If all of them decide the game, the
/// sampler backtracks.
const TRIES_PER_TURN: usize = 16;

/// The most turns that are taken back when the sampler backtracks.
const MAX_BACKTRACK: u64 = 4;

pub(super) struct Sampled {
    start: Position,
    turns: usize,
    seed: u64,
    seen: FxHashSet<u64>,
    /// For each opening so far, how many samples were rejected as repeats before one was accepted.
    repeats: Vec<u8>,
}

impl Sampled {
    pub(super) fn new(start: Position, turns: u32, seed: u64) -> Sampled {
        Sampled {
            start,
            turns: turns as usize,
            seed,
            seen: FxHashSet::default(),
            repeats: Vec::new(),
        }
    }

    pub(super) fn get(&mut self, index: u64) -> Vec<Move> {
        if index >= MAX_DISTINCT {
            return self.sample(index, 0).0;
        }
        for next in self.repeats.len() as u64..=index {
            let new = (0..u8::MAX).find(|&attempt| {
                let (_, position) = self.sample(next, attempt);
                self.seen.insert(position_hash(&position))
            });
            self.repeats.push(new.unwrap_or(0));
        }
        self.sample(index, self.repeats[index as usize]).0
    }

    /// Samples a line in which every position is undecided, and returns it with its last position.
    fn sample(&self, index: u64, attempt: u8) -> (Vec<Move>, Position) {
        let mut rng = Rng::new(mix(mix(self.seed, index), attempt.into()));
        let (mut line, mut position) = (Vec::with_capacity(self.turns), self.start);
        while line.len() < self.turns {
            let mut tries = (0..TRIES_PER_TURN).filter_map(|_| random_move(&position, &mut rng));
            if let Some(mv) = tries.find(|&mv| is_undecided(&position.after(mv))) {
                line.push(mv);
                position.play_unchecked(mv);
            } else {
                line.truncate(line.len().saturating_sub(1 + rng.below(MAX_BACKTRACK) as usize));
                position = line.iter().fold(self.start, |position, &mv| position.after(mv));
            }
        }
        (line, position)
    }
}
