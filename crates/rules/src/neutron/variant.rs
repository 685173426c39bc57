//! The variants of Neutron, and the rule that each one changes.

use crate::{Bitboard, Color, Square};

/// Standard Neutron, or a variant that changes one of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The standard game.
    Standard,
    /// When the neutron reaches a player's home row, that player loses.
    Coneutron,
    /// A soldier may not enter the opponent's home row, and stops in front of it.
    Restricted,
    /// Like [`Restricted`](Variant::Restricted), and a soldier that has left its own home row may
    /// not return to it.
    DoubleRestricted,
    /// The neutron moves one square only.
    Bobail,
}

impl Variant {
    /// Who wins when the neutron stands on `square`.
    #[inline]
    pub(super) fn winner_on(self, square: Square, size: u8) -> Option<Color> {
        let owner = Color::ALL.into_iter().find(|&color| home_row(color, size).contains(square))?;
        Some(if self == Variant::Coneutron { !owner } else { owner })
    }

    /// The squares that the soldier of `color` on `from` may not enter.
    #[inline]
    pub(super) fn walls(self, color: Color, from: Square, size: u8) -> Bitboard {
        let [own, other] = [color, !color].map(|color| home_row(color, size));
        match self {
            Variant::DoubleRestricted if !own.contains(from) => own | other,
            Variant::Restricted | Variant::DoubleRestricted => other,
            Variant::Standard | Variant::Coneutron | Variant::Bobail => Bitboard::EMPTY,
        }
    }

    /// The squares of `empty` over which the neutron on `from` may move.
    #[inline]
    pub(super) fn neutron_passable(self, from: Square, empty: Bitboard) -> Bitboard {
        if self == Variant::Bobail { empty & Bitboard::from(from).grow() } else { empty }
    }
}

#[inline]
fn home_row(color: Color, size: u8) -> Bitboard {
    let corner = Square::at(0, if color == Color::White { 0 } else { size - 1 });
    Bitboard(((1 << size) - 1) << corner.index())
}
