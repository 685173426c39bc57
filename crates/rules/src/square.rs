//! A square of the board, and how it is read and written.

use std::{fmt, str::FromStr};

/// The number of squares along a side of the largest board.
pub(crate) const MAX_SIZE: u8 = 10;

/// The difference in bit index between a square and the square above it. Each rank has one unused
/// bit, so that a square that is shifted off one side of the board does not reappear on the other.
pub(crate) const STRIDE: u8 = MAX_SIZE + 1;

/// A square of a board of up to 10x10, from `a1` to `j10`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square on a file and a rank, both counted from zero; `None` if either is over 9.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < MAX_SIZE && rank < MAX_SIZE { Some(Square::at(file, rank)) } else { None }
    }

    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square(rank * STRIDE + file)
    }

    /// The column, from 0 for `a`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % STRIDE
    }

    /// The row, from 0 for rank 1, which is on White's side.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / STRIDE
    }

    /// A unique number under 128, for use as an index into a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 127
    }

    /// Reads a square at the start of `text`, and advances `text` past it.
    pub(crate) fn parse_prefix(text: &mut &[u8]) -> Option<Square> {
        let (file, rank, rest) = match *text {
            [file, b'1', b'0', rest @ ..] => (file, 9, rest),
            [file, digit @ b'1'..=b'9', rest @ ..] => (file, digit - b'1', rest),
            _ => return None,
        };
        let square = Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank)?;
        *text = rest;
        Some(square)
    }

    /// Writes up to four squares, with `separators[i]` between square `i` and the next. The text
    /// goes to the formatter in one call, so that padding applies to all of it.
    pub(crate) fn write_joined(
        f: &mut fmt::Formatter<'_>,
        squares: &[Square],
        separators: &[u8],
    ) -> fmt::Result {
        let mut text = [0; 16];
        let mut length = 0;
        let mut push = |byte| {
            text[length] = byte;
            length += 1;
        };
        for (i, square) in squares.iter().enumerate() {
            if i > 0 {
                push(separators[i - 1]);
            }
            push(b'a' + square.file());
            match square.rank() {
                9 => b"10".iter().copied().for_each(&mut push),
                rank => push(b'1' + rank),
            }
        }
        f.pad(str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::write_joined(f, &[*self], b"")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a letter from a to j and a number from 1 to 10, as in d7")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        let mut rest = text.as_bytes();
        Square::parse_prefix(&mut rest).filter(|_| rest.is_empty()).ok_or(ParseSquareError)
    }
}
