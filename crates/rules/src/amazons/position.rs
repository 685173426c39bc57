//! The state of an Amazons position.

use crate::{Bitboard, Color, GameName};

/// A position of Amazons. Get one from [`GameName::start`] or [`crate::Position::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) amazons: [Bitboard; 2],
    pub(super) empty: Bitboard,
    pub(super) side: Color,
    pub(super) name: GameName,
}

impl Position {
    /// The squares of a player's amazons.
    #[inline]
    pub const fn amazons(&self, color: Color) -> Bitboard {
        self.amazons[color.index()]
    }

    /// The empty squares.
    #[inline]
    pub const fn empty(&self) -> Bitboard {
        self.empty
    }

    /// The squares that hold an arrow.
    pub fn arrows(&self) -> Bitboard {
        Bitboard::board(self.name.size()) - self.empty - self.amazons[0] - self.amazons[1]
    }

    /// The canonical form of this position. All eight rotations and reflections of a position have
    /// the same canonical form.
    #[must_use]
    pub fn canonical(&self) -> Position {
        let sets = [self.amazons[0], self.amazons[1], self.empty];
        let image = |symmetry| sets.map(|set| set.reflect(symmetry, self.name.size()));
        let [white, black, empty] = (1..8).map(image).fold(sets, Ord::min);
        Position { amazons: [white, black], empty, ..*self }
    }
}
