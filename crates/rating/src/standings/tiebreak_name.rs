//! The tie-breaks and their names. `direct_encounter.rs` computes one of them, and
//! `tiebreak_sums.rs` computes the others.

use std::{fmt, str::FromStr};

use crate::{ParseError, keyword};

/// A way to order engines with equal points. In every tie-break, the higher value ranks first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiebreak {
    /// The sum of the engine's margins in its games. The margin of a lost game is negative.
    Score,
    /// The engine's points against the engines that are still tied with it. The value is 0 unless
    /// all of the tied engines have played each other.
    Direct,
    /// The sum, over the engine's games, of its points in the game times the opponent's total
    /// points. That total does not include byes.
    SonnebornBerger,
    /// The sum, over the engine's games, of the opponent's total points. That total does not
    /// include byes.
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
