//! The score of an Amazons game, and the counts of moves from which it is computed.

use std::fmt;

use crate::Color;

/// The number of moves by which White leads in an Amazons game, such as `3.5` or `-0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    /// Makes a score from a margin in half moves. The score of a [`Count`] is always an odd number
    /// of half moves.
    pub const fn from_halves(halves: i32) -> Score {
        Score(halves)
    }

    /// The margin in half moves.
    pub const fn halves(self) -> i32 {
        self.0
    }

    /// The margin in moves.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 2.0
    }

    /// White if the margin is above zero, else Black.
    pub const fn winner(self) -> Color {
        if self.0 > 0 { Color::White } else { Color::Black }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

/// The moves that each player has left in a separated or finished Amazons position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    pub(crate) moves: [u32; 2],
    pub(crate) side_to_move: Color,
    pub(crate) exact: bool,
}

impl Count {
    /// The number of nodes that [`Position::count`](crate::Position::count) may search.
    pub const DEFAULT_BUDGET: u64 = 500_000;

    /// The number of turns in a row that `color` could play if the opponent never moved.
    pub const fn moves(self, color: Color) -> u32 {
        self.moves[color.index()]
    }

    /// White's moves minus Black's. Half a move is taken from the side to move, because that side
    /// runs out of moves first when the counts are equal.
    pub const fn score(self) -> Score {
        let lead = self.moves[0] as i32 - self.moves[1] as i32;
        Score(2 * lead + [-1, 1][self.side_to_move.index()])
    }

    /// Whether the search proved both players' numbers of moves.
    ///
    /// It is false only for a finished game whose search ran out of nodes. The winner's number of
    /// moves and the winner's margin are then lower bounds.
    pub const fn is_exact(self) -> bool {
        self.exact
    }
}
