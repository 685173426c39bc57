//! What a dialect asks of a player, and what the player tells it.

use std::time::Duration;

use agon_rules::{Move, Position};

/// Something that chooses moves.
pub trait Player {
    /// A legal move, or `None` if the game is over. `report` may be called at any time before that.
    fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(Report),
    ) -> Option<Move>;
}

/// What a player may spend on a move. Every limit that is given holds; the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// The positions that may be searched.
    pub nodes: Option<u64>,
    /// The turns that may be looked ahead.
    pub depth: Option<u32>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// The time that is added after each move.
    pub increment: Duration,
}

/// A player's view of the position so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// The turns that it looked ahead.
    pub depth: u32,
    /// The lead of the side to move, in hundredths of a square; [`Report::WIN`] for a win at once.
    pub score: i32,
    /// The positions that it looked at.
    pub nodes: u64,
}

impl Report {
    /// The score of a game that is won at once, more than any board has squares.
    pub const WIN: i32 = 20_000;

    /// The turns to the end of the game, if `score` is that of a forced win or loss. Each turn after the
    /// first takes 1 from [`Report::WIN`].
    pub fn turns_to_end(score: i32) -> Option<u32> {
        let turns = (Report::WIN as u32 + 1).checked_sub(score.unsigned_abs())?;
        (turns <= 1000).then_some(turns)
    }
}
