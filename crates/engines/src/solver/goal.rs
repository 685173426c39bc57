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

    /// The goal that the opponent must reach after one move, in order to refute `self`. If the
    /// mover wants to win in 5 turns, the opponent must survive for 4.
    #[inline]
    pub(crate) fn reply(self) -> Goal {
        match self {
            Goal::Survive(turns) => Goal::Win(turns - 1),
            Goal::Win(turns) => Goal::Survive(turns - 1),
        }
    }

    /// A rank from 1 to 254, in which a harder goal is higher. A player who can reach a goal can
    /// also reach every easier one.
    #[inline]
    pub(super) fn difficulty(self) -> u8 {
        match self {
            Goal::Survive(turns) => 1 + turns,
            Goal::Win(turns) => 254 - turns,
        }
    }
}
