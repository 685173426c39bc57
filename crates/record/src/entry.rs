use agon_rating::Outcome;
use agon_rules::Score;

use crate::Reason;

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

/// All that tables need of a game. Millions are held at once, so it is small.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Which game it is.
    pub key: Key,
    /// Who won.
    pub result: Outcome,
    /// Why it ended.
    pub reason: Reason,
    /// The seconds that White and Black were charged.
    pub seconds: [f32; 2],
    /// Equal for games with the same opening and moves.
    pub play: u64,
    /// Whether a ruling keeps it out of the tables, without having it played again.
    pub void: bool,
    /// Twice the score, or 0 for none: a score is never 0.
    pub(crate) score_halves: i16,
    /// Tells a copy of a game from another playing of it.
    pub(crate) origin: u32,
    /// Where its line begins in the journal.
    pub(crate) offset: u64,
}

impl Entry {
    /// White's margin in moves.
    pub fn score(&self) -> Option<Score> {
        (self.score_halves != 0).then(|| Score::from_halves(self.score_halves.into()))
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
