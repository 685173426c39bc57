//! An Amazons move, and how it is read and written.

use std::{fmt, str::FromStr};

use crate::{Family, ParseMoveError, Square};

/// An amazon's move and its shot, written `d1-d7/g7`.
///
/// These spellings are also read, in any letter case: `d1-d7(g7)`, `d1-d7-g7`, `d1-d7xg7`,
/// `d1d7g7`, `d1d7(g7)`, `d1d7,d7g7` and `d1d7pg7`. `d1d7p` is a shot back at `d1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move([Square; 3]);

impl Move {
    /// The amazon on `from` goes to `to` and shoots at `arrow`.
    #[inline]
    pub const fn new(from: Square, to: Square, arrow: Square) -> Move {
        Move([from, to, arrow])
    }

    /// The square that the amazon leaves.
    #[inline]
    pub const fn from(self) -> Square {
        self.0[0]
    }

    /// The square on which the amazon stops.
    #[inline]
    pub const fn to(self) -> Square {
        self.0[1]
    }

    /// The square on which the arrow lands.
    #[inline]
    pub const fn arrow(self) -> Square {
        self.0[2]
    }

    /// The three squares, in the order in which they are written.
    pub const fn squares(&self) -> &[Square] {
        &self.0
    }

    fn parse_bytes(mut text: &[u8]) -> Option<Move> {
        let from = Square::parse_prefix(&mut text)?;
        text = text.strip_prefix(b"-").unwrap_or(text);
        let to = Square::parse_prefix(&mut text)?;
        text = match text {
            [b'p' | b'P'] => return Some(Move::new(from, to, from)),
            [b'(', shot @ .., b')'] | [b'/' | b'-' | b'x' | b'X' | b'p' | b'P', shot @ ..] => shot,
            [b',', shot @ ..] => {
                text = shot;
                Square::parse_prefix(&mut text).filter(|&shooter| shooter == to)?;
                text.strip_prefix(b"-").unwrap_or(text)
            }
            shot => shot,
        };
        let arrow = Square::parse_prefix(&mut text)?;
        text.is_empty().then_some(Move::new(from, to, arrow))
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        Move::parse_bytes(text.as_bytes().trim_ascii()).ok_or(ParseMoveError(Family::Amazons))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::write_joined(f, &self.0, b"-/")
    }
}
