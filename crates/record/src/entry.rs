use std::{hash::BuildHasher, num::NonZeroI8};

use agon_rating::Outcome;
use agon_rules::Score;
use half::bf16;
use rustc_hash::FxBuildHasher;

use crate::{Reason, parsed::GameHead};

/// An engine's number in one [`Ledger`](crate::Ledger).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u16);

impl Seat {
    /// The number, for a table with a row for each seat.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A [`GameId`](crate::GameId) in short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// The round, from 1; 0 in a format without rounds.
    pub round: u16,
    /// The number of the pair, from 1.
    pub pair: u32,
    /// White and Black.
    pub seats: [Seat; 2],
}

impl Key {
    /// The other game of the pair.
    pub fn reversed(self) -> Self {
        Self { seats: [self.seats[1], self.seats[0]], ..self }
    }
}

/// All that tables need of a game. Millions are held at once, so it is packed into 36 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Which game it is.
    pub key: Key,
    /// Who won.
    pub result: Outcome,
    /// Why it ended.
    pub reason: Reason,
    /// Whether a ruling keeps it out of the tables, without having it played again.
    pub void: bool,
    /// The score rounded away from zero, which it never is.
    score: Option<NonZeroI8>,
    seconds: [bf16; 2],
    /// A hash of the opening and the moves.
    pub(crate) play: [u8; 8],
    /// A hash of the start time, which tells a copy of a game from another playing of it.
    pub(crate) origin: [u8; 3],
    /// Where its line begins in the journal.
    offset: [u8; 5],
}

impl Entry {
    /// The most bytes of a journal.
    pub(crate) const LARGEST_JOURNAL: u64 = 1 << 40;

    pub(crate) fn new(game: &GameHead, seats: [Seat; 2], offset: u64) -> Self {
        let rounded = |score: Score| (score.halves() + score.halves().signum()) / 2;
        let [origin @ .., _, _, _, _, _] = FxBuildHasher.hash_one(game.started).to_le_bytes();
        let [offset @ .., _, _, _] = offset.to_le_bytes();
        Self {
            key: Key { round: game.round, pair: game.pair, seats },
            result: game.result,
            reason: game.reason,
            void: false,
            score: game.score.and_then(|score| NonZeroI8::new(rounded(score) as i8)),
            seconds: game.seconds.map(bf16::from_f32),
            play: FxBuildHasher.hash_one((&game.opening, &game.moves)).to_le_bytes(),
            origin,
            offset,
        }
    }

    pub(crate) fn offset(&self) -> u64 {
        self.offset.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    }

    pub(crate) fn overrule(&mut self, result: Outcome) {
        (self.result, self.reason, self.score, self.void) = (result, Reason::Ruling, None, false);
    }

    /// White's margin in moves.
    pub fn score(&self) -> Option<Score> {
        let rounded = i32::from(self.score?.get());
        Some(Score::from_halves(2 * rounded - rounded.signum()))
    }

    /// The seconds that White and Black were charged, to within half a percent.
    pub fn seconds(&self) -> [f32; 2] {
        self.seconds.map(bf16::to_f32)
    }

    /// The engine that lost, unless it was a draw.
    pub fn loser(&self) -> Option<Seat> {
        let [white, black] = self.key.seats;
        match self.result {
            Outcome::WhiteWins => Some(black),
            Outcome::Draw => None,
            Outcome::BlackWins => Some(white),
        }
    }
}
