//! The interface of a built-in player: what it is asked, and what it reports.

use std::time::Duration;

use agon_rules::{Move, Position};

/// Something that chooses moves.
pub trait Player {
    /// Returns a legal move, or `None` if the game is over. It may call `report` as it searches.
    fn choose(
        &mut self,
        position: &Position,
        limits: &SearchLimits,
        report: &mut dyn FnMut(SearchInfo),
    ) -> Option<Move>;
}

/// What a player may spend on a move. Every limit that is given holds; the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchLimits {
    /// The clock of the side to move.
    pub clock: Option<PlayerClock>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// The positions that may be searched.
    pub nodes: Option<u64>,
    /// The turns that may be looked ahead.
    pub depth: Option<u32>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerClock {
    /// The time that is left.
    pub remaining: Duration,
    /// The time that is added after each move.
    pub increment: Duration,
}

/// What a search has found so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchInfo {
    /// The turns that it looked ahead.
    pub depth: u32,
    /// The lead of the side to move, in hundredths of a square; [`SearchInfo::WIN`] for a win at once.
    pub score: i32,
    /// The positions that it looked at.
    pub nodes: u64,
}

impl SearchInfo {
    /// The score of a game that is won at once, more than any board has squares.
    pub const WIN: i32 = 20_000;

    /// The turns to the end of the game, if `score` is that of a forced win or loss. Each turn
    /// after the first lowers a win's score by 1 from [`SearchInfo::WIN`].
    pub fn turns_to_end(score: i32) -> Option<u32> {
        let turns = (SearchInfo::WIN as u32 + 1).checked_sub(score.unsigned_abs())?;
        (turns <= 1000).then_some(turns)
    }
}
