//! The reasons why openings cannot be made.

use agon_rules::GameName;

use super::{length::max_turns, safety::MAX_SAFE_TURNS};

/// Why openings cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum OpeningsError {
    /// The number of turns is over [`max_turns`].
    #[error(
        "an opening of {game} has at most {} turns, so that a game is left to play; {turns} is too many",
        max_turns(*.game)
    )]
    TooLong { game: GameName, turns: u32 },
    /// The number of openings is over the limit for a book.
    #[error("a book has at most {limit} openings; {count} is too many")]
    TooMany { count: usize, limit: usize },
    /// A number of safe turns was given for a game of Amazons.
    #[error(
        "safe turns are only for Neutron and its variants; an opening of {game} is judged by \
         territory, because the solver cannot prove anything so early in the game"
    )]
    NoSafeTurns { game: GameName },
    /// The number of safe turns is over [`MAX_SAFE_TURNS`].
    #[error("the solver looks at most {MAX_SAFE_TURNS} turns ahead; {safe_turns} is too many")]
    TooDeep { safe_turns: u32 },
    /// The solver reached its limit on the nodes for one opening.
    #[error(
        "proving that an opening of {game} has no forced win within {safe_turns} turns takes too \
         long: the solver gave up on opening {}; ask for fewer safe turns",
        .found + 1
    )]
    TooSlow { game: GameName, safe_turns: u32, found: usize },
    /// The share of balanced positions in a sample shows that there are fewer than `count`.
    #[error(
        "{count} distinct {turns}-turn openings of {game} with no forced win within {safe_turns} \
         turns were asked for, but a sample shows that there are only about {estimate}; \
         ask for fewer openings, more turns or fewer safe turns"
    )]
    TooRare { game: GameName, turns: u32, safe_turns: u32, count: usize, estimate: usize },
    /// Fewer than `count` balanced openings were found. If `is_bound` is true, the request was
    /// refused without a search, because only `found` openings of that length exist.
    #[error(
        "{count} distinct, balanced {turns}-turn openings of {game} were asked for, but {}; \
         ask for fewer openings or another number of turns",
        if *.is_bound { format!("there are at most {found}") } else { format!("only {found} were found") }
    )]
    TooFew { game: GameName, turns: u32, count: usize, found: usize, is_bound: bool },
}
