//! The mark on a rating that is only a lower or an upper limit.

use std::fmt;

/// Marks a rating that is only a lower or an upper limit on the engine's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The engine, or its [block](crate::MAX_BLOCK), won every game against the engines that its
    /// rating is based on. So it may be any amount stronger.
    Floor,
    /// The engine, or its [block](crate::MAX_BLOCK), lost every game against the engines that its
    /// rating is based on. So it may be any amount weaker.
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
