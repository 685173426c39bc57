//! The mark on a rating that is only a lower or an upper limit.

use std::fmt;

/// Says that an engine's games limit its rating on one side only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It won every game that links it to the rest, and may be any amount stronger.
    Floor,
    /// It lost every game that links it to the rest, and may be any amount weaker.
    Ceiling,
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Floor => "floor",
            Self::Ceiling => "ceiling",
        })
    }
}
