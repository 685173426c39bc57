//! A Neutron move, and how it is read and written.

use std::{fmt, str::FromStr};

use crate::{Family, ParseMoveError, Square};

/// A turn of one or two slides, written `a1-a4` or `c3-a3,a1-a2`.
///
/// It is read in any letter case, with or without the hyphens and the comma.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    squares: [Square; 4],
    /// Whether the turn has two slides.
    is_whole: bool,
}

impl Move {
    /// A turn of two slides, the neutron's and then a soldier's. Each slide is given as `(from,
    /// to)`.
    #[inline]
    pub const fn new(neutron: (Square, Square), soldier: (Square, Square)) -> Move {
        Move { squares: [neutron.0, neutron.1, soldier.0, soldier.1], is_whole: true }
    }

    /// A turn of one slide: either a soldier's slide on the first turn, or the neutron's slide to a
    /// home row.
    #[inline]
    pub const fn half(from: Square, to: Square) -> Move {
        Move { squares: [from, to, from, to], is_whole: false }
    }

    /// The two or four squares, in the order in which they are written.
    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.squares[..if self.is_whole { 4 } else { 2 }]
    }

    /// The first slide, and the second if there is one, each as `(from, to)`.
    #[inline]
    pub(super) fn slides(self) -> ((Square, Square), Option<(Square, Square)>) {
        let [a, b, c, d] = self.squares;
        ((a, b), self.is_whole.then_some((c, d)))
    }

    fn parse_bytes(mut text: &[u8]) -> Option<Move> {
        let first = parse_slide(&mut text)?;
        if text.is_empty() {
            return Some(Move::half(first.0, first.1));
        }
        text = text.strip_prefix(b",").unwrap_or(text).trim_ascii_start();
        let second = parse_slide(&mut text)?;
        text.is_empty().then_some(Move::new(first, second))
    }
}

fn parse_slide(text: &mut &[u8]) -> Option<(Square, Square)> {
    let from = Square::parse_prefix(text)?;
    *text = text.strip_prefix(b"-").unwrap_or(text);
    Some((from, Square::parse_prefix(text)?))
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        Move::parse_bytes(text.as_bytes().trim_ascii()).ok_or(ParseMoveError(Family::Neutron))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::write_joined(f, self.squares(), b"-,-")
    }
}
