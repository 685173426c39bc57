//! The claims that the prover proves or refutes.

/// A claim about the side to move. The number is a limit on the turns, counting both players'
/// turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The opponent cannot force a win.
    Survive(u8),
    /// The side to move can force a win.
    Win(u8),
}

impl Goal {
    /// The largest limit on the turns of a goal. It is longer than any game of Amazons.
    pub(crate) const MAX_TURNS: u8 = 120;

    #[inline]
    pub(super) fn turns(self) -> u8 {
        match self {
            Goal::Survive(turns) | Goal::Win(turns) => turns,
        }
    }

    /// The opponent's goal after a move. The move reaches this goal if the opponent cannot reach
    /// that one.
    #[inline]
    pub(crate) fn reply(self) -> Goal {
        match self {
            Goal::Survive(turns) => Goal::Win(turns - 1),
            Goal::Win(turns) => Goal::Survive(turns - 1),
        }
    }

    /// Orders the goals, from 1 to 254. A player who reaches a goal also reaches every easier one.
    #[inline]
    pub(super) fn difficulty(self) -> u8 {
        match self {
            Goal::Survive(turns) => 1 + turns,
            Goal::Win(turns) => 254 - turns,
        }
    }
}
