//! The reasons why openings cannot be made.

use agon_rules::GameName;

use super::length::max_turns;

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
    /// Fewer than `count` balanced openings were found. If `is_bound` is true, the request was
    /// refused without a search, because only `found` openings of that length exist.
    #[error(
        "{count} distinct, balanced {turns}-turn openings of {game} were asked for, but {}; \
         ask for fewer openings or another number of turns",
        if *.is_bound { format!("there are at most {found}") } else { format!("only {found} were found") }
    )]
    TooFew { game: GameName, turns: u32, count: usize, found: usize, is_bound: bool },
}
