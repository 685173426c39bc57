//! The mark on a rating that is only a lower or an upper limit.

use std::fmt;

/// Marks a rating that the engine's games limit on one side only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The engine won every game that links it to the rest, so it may be any amount stronger.
    Floor,
    /// The engine lost every game that links it to the rest, so it may be any amount weaker.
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
