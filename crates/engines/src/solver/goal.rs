/// A claim about the side to move, within so many turns of both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The other player cannot force a win.
    Survive(u8),
    /// It can force a win.
    Win(u8),
}

impl Goal {
    /// The furthest that a goal looks, which is further than any game of Amazons lasts.
    pub(crate) const MAX_TURNS: u8 = 120;

    #[inline]
    pub(super) fn turns(self) -> u8 {
        match self {
            Goal::Survive(turns) | Goal::Win(turns) => turns,
        }
    }

    /// What the other player must fail to reach after a move, for that move to reach this goal.
    #[inline]
    pub(crate) fn reply(self) -> Goal {
        match self {
            Goal::Survive(turns) => Goal::Win(turns - 1),
            Goal::Win(turns) => Goal::Survive(turns - 1),
        }
    }

    /// From 1 to 254. Whoever reaches a goal reaches all that are easier.
    #[inline]
    pub(super) fn difficulty(self) -> u8 {
        match self {
            Goal::Survive(turns) => 1 + turns,
            Goal::Win(turns) => 254 - turns,
        }
    }
}
