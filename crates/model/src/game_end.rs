//! How a game ended: who won, why, and by how much.

use std::fmt;

use agon_rating::Outcome;
use agon_rules::{Cause, Color, Game, Position, Score};
use serde::{Deserialize, Serialize};

use crate::{as_text, outcome::win_for};

/// How a game ended. A [`GameRecord`](crate::GameRecord) has the same fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameEnd {
    /// Who won.
    #[serde(with = "as_text::outcome")]
    pub result: Outcome,
    /// Why the game ended.
    pub reason: Reason,
    /// More about the reason, in words.
    pub detail: Option<String>,
    /// White's margin in moves.
    #[serde(with = "as_text::score")]
    pub score: Option<Score>,
    /// Whether the winner's true margin may be larger than `score`.
    pub score_is_lower_bound: bool,
}

impl GameEnd {
    /// A game end with no score and no detail.
    pub fn new(result: Outcome, reason: Reason) -> Self {
        Self { result, reason, detail: None, score: None, score_is_lower_bound: false }
    }

    /// A loss for `loser`. The `detail` is a phrase that follows the loser's name.
    pub fn loss(loser: Color, reason: Reason, detail: Option<String>) -> Self {
        Self { detail, ..Self::new(win_for(!loser), reason) }
    }

    /// How the game ends in `position`, if the game is over or if counting the moves left shows the
    /// winner. Otherwise returns `None`.
    pub fn on_board(position: &Position) -> Option<Self> {
        let count = position.count();
        let (winner, reason) = match position.ending() {
            Some(end) if end.cause() == Cause::HomeRow => (end.winner(), Reason::HomeRow),
            Some(end) => (end.winner(), Reason::NoMoves),
            None => (count?.score().winner(), Reason::Counted),
        };
        Some(Self {
            score: count.map(|count| count.score()),
            score_is_lower_bound: count.is_some_and(|count| !count.is_exact()),
            ..Self::new(win_for(winner), reason)
        })
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The loser had no move.
    NoMoves,
    /// The two sides' amazons were walled off from each other, so the moves left to each side were
    /// counted.
    Counted,
    /// The neutron reached a home row.
    HomeRow,
    /// A position came up for the third time.
    Repetition,
    /// The game reached the event's `max_turns`.
    MaxTurns,
    /// The loser resigned.
    Resign,
    /// The organiser decided it.
    Ruling,
    /// A record or an organiser states the result, and no position confirms it.
    Reported,
    /// The loser ran out of time.
    Time,
    /// The loser's answer was not a legal move.
    Illegal,
    /// The loser's program ended, or closed a pipe.
    Crash,
    /// The loser exceeded its memory limit.
    Memory,
    /// The loser had too many processes and threads.
    Processes,
    /// The loser wrote more than it may.
    Disk,
    /// The loser did not turn up. The game counts in the standings, and in no rating. If it is
    /// drawn, neither player came, and it is void.
    Default,
}

impl Reason {
    /// Every reason, in the order of their declaration.
    pub const ALL: [Self; 15] = [
        Self::NoMoves,
        Self::Counted,
        Self::HomeRow,
        Self::Repetition,
        Self::MaxTurns,
        Self::Resign,
        Self::Ruling,
        Self::Reported,
        Self::Time,
        Self::Illegal,
        Self::Crash,
        Self::Memory,
        Self::Processes,
        Self::Disk,
        Self::Default,
    ];

    /// Whether the loser broke a limit or a rule.
    pub fn is_forfeit(self) -> bool {
        use Reason::{Crash, Default, Disk, Illegal, Memory, Processes, Time};
        matches!(self, Time | Illegal | Crash | Memory | Processes | Disk | Default)
    }
}

// A cached index stores a reason as its number.
const _: () = {
    let mut at = 0;
    while at < Reason::ALL.len() {
        assert!(Reason::ALL[at] as usize == at);
        at += 1;
    }
};

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
