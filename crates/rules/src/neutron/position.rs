//! The state of a Neutron position.

use super::Variant;
use crate::{Bitboard, Color, GameName, Square};

/// A position of Neutron. Get one from [`GameName::start`] or [`crate::Position::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) soldiers: [Bitboard; 2],
    pub(super) empty: Bitboard,
    pub(super) neutron: Square,
    pub(super) side: Color,
    pub(super) is_first_turn: bool,
    pub(super) name: GameName,
}

impl Position {
    /// The squares of a player's soldiers.
    #[inline]
    pub const fn soldiers(&self, color: Color) -> Bitboard {
        self.soldiers[color.index()]
    }

    /// The neutron's square.
    #[inline]
    pub const fn neutron(&self) -> Square {
        self.neutron
    }

    /// The empty squares.
    #[inline]
    pub const fn empty(&self) -> Bitboard {
        self.empty
    }

    /// Whether this is the game's first turn, on which only a soldier moves.
    pub const fn is_first_turn(&self) -> bool {
        self.is_first_turn
    }

    /// The canonical form of this position. A position and its left-right mirror image have the
    /// same canonical form.
    #[must_use]
    pub fn canonical(&self) -> Position {
        let size = self.name.size();
        let mirror = Position {
            soldiers: self.soldiers.map(|set| set.reflect(1, size)),
            empty: self.empty.reflect(1, size),
            neutron: Square::at(size - 1 - self.neutron.file(), self.neutron.rank()),
            ..*self
        };
        std::cmp::min_by_key(*self, mirror, |position| (position.soldiers, position.neutron))
    }

    /// The variant of Neutron that is being played.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.name.variant()
    }

    /// Who wins when the neutron stands on `square`.
    #[inline]
    pub(super) fn winner_on(&self, square: Square) -> Option<Color> {
        self.variant().winner_on(square, self.name.size())
    }

    /// The squares that the variant forbids to the soldier on `from`, which belongs to the side to
    /// move.
    #[inline]
    pub(super) fn walls(&self, from: Square) -> Bitboard {
        self.variant().walls(self.side, from, self.name.size())
    }

    /// The empty squares once the neutron has gone to `to`.
    #[inline]
    pub(super) fn empty_after(&self, to: Square) -> Bitboard {
        (self.empty | self.neutron) - to
    }
}
