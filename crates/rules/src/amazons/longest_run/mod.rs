//! The longest run of turns that one player can make alone.
//!
//! Each turn fills one square, so a region holds at most as many moves as it has empty squares. A quick
//! greedy filling reaches that in most regions, which proves it. For the rest, a memoised search raises the
//! lower bound, while its failures and the losses that dead ends force lower the upper one, until they meet.

mod dead_end;
mod region;
mod search;

mod run;

pub use run::Run;
pub(super) use search::Solver;
