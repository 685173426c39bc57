//! The tie-breaks.

use std::{fmt, str::FromStr};

use crate::{ParseError, keyword};

/// A way to order engines with equal points. In each, higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiebreak {
    /// The sum of the engine's own margins.
    Score,
    /// Points against the engines that are level with it so far, if all of those have met.
    Direct,
    /// Over its games, the points that it took times the opponent's total.
    SonnebornBerger,
    /// Over its games, the opponent's total.
    Buchholz,
    /// Games won.
    Wins,
}

impl Tiebreak {
    /// Every tie-break.
    pub const ALL: &[Self] =
        &[Self::Score, Self::Direct, Self::SonnebornBerger, Self::Buchholz, Self::Wins];

    /// The tie-breaks that apply unless others are chosen, in order.
    pub const DEFAULT: &[Self] = &[Self::Score, Self::Direct, Self::SonnebornBerger];
}

impl fmt::Display for Tiebreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Score => "score",
            Self::Direct => "direct",
            Self::SonnebornBerger => "sonneborn-berger",
            Self::Buchholz => "buchholz",
            Self::Wins => "wins",
        })
    }
}

impl FromStr for Tiebreak {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        keyword::parse("tie-break", Self::ALL, word)
    }
}
