//! Finds the longest run of turns that one player can make alone.
//!
//! Each turn fills one square, so a run is at most as long as its region has empty squares. In most
//! regions a quick greedy filling reaches that limit, which proves it the longest. Otherwise a
//! memoised search narrows a lower and an upper bound until they meet. Each run that it finds
//! raises the lower bound. Failed searches and dead ends lower the upper bound.

mod dead_end;
mod region;
mod run;
mod search;

pub use run::Run;
pub(super) use search::RunSearch;
