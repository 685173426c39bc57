//! Finds the longest *run*: the most turns in a row that one player can make while the opponent
//! never moves.
//!
//! A *region* is the player's amazons and the empty squares that they may use. Each turn fills one
//! empty square with an arrow, so a run cannot have more turns than its region has empty squares.
//! In most regions a quick greedy run fills every square, and is therefore the longest.
//!
//! Otherwise a memoised search narrows a lower and an upper bound until they meet. The lower bound
//! rises whenever the search finds a longer run. The upper bound falls when the search proves some
//! length impossible, or when `dead_end` proves that some squares must stay unfilled.

mod dead_end;
mod region;
mod run;
mod search;

pub use run::Run;
pub(super) use search::RunSearch;
