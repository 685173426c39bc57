//! Openings that are too many to number, drawn at random.

use agon_rules::{Game, Move, Position};
use rustc_hash::FxHashSet;

use super::filter::{fingerprint, is_undecided};
use crate::{Rng, random::random_move, rng::mix};

/// How many openings are kept from repeating. This bounds the memory, and the time to reach a late index.
const REMEMBERED: u64 = 1 << 20;

/// How often a move is drawn again before the line is taken for a dead end.
const TRIES_A_TURN: usize = 16;

/// The most turns that are taken back from a dead end.
const MAX_RETREAT: u64 = 4;

pub(super) struct Drawn {
    start: Position,
    turns: usize,
    seed: u64,
    seen: FxHashSet<u64>,
    /// For each index so far, how many of its draws were repeats.
    repeats: Vec<u8>,
}

impl Drawn {
    pub(super) fn new(start: Position, turns: u32, seed: u64) -> Drawn {
        Drawn {
            start,
            turns: turns as usize,
            seed,
            seen: FxHashSet::default(),
            repeats: Vec::new(),
        }
    }

    pub(super) fn get(&mut self, index: u64) -> Vec<Move> {
        if index >= REMEMBERED {
            return self.draw(index, 0).0;
        }
        for next in self.repeats.len() as u64..=index {
            let new = (0..u8::MAX).find(|&attempt| {
                let (_, position) = self.draw(next, attempt);
                self.seen.insert(fingerprint(&position))
            });
            self.repeats.push(new.unwrap_or(0));
        }
        self.draw(index, self.repeats[index as usize]).0
    }

    /// A line on which every position is undecided, and its last position.
    fn draw(&self, index: u64, attempt: u8) -> (Vec<Move>, Position) {
        let mut rng = Rng::new(mix(mix(self.seed, index), attempt.into()));
        let (mut line, mut position) = (Vec::with_capacity(self.turns), self.start);
        while line.len() < self.turns {
            let mut tries = (0..TRIES_A_TURN).filter_map(|_| random_move(&position, &mut rng));
            if let Some(mv) = tries.find(|&mv| is_undecided(&position.after(mv))) {
                line.push(mv);
                position.play_unchecked(mv);
            } else {
                line.truncate(line.len().saturating_sub(1 + rng.below(MAX_RETREAT) as usize));
                position = line.iter().fold(self.start, |position, &mv| position.after(mv));
            }
        }
        (line, position)
    }
}
