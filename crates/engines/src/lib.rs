//! The built-in players and their ladder, the solver, the analysis of games, and the generation of
//! openings.
//!
//! This crate is internal to agon: its API may change in any release.

pub mod analysis;
mod budget;
mod builtin;
mod greedy;
pub mod ladder;
pub mod openings;
mod random;
mod random_moves;
mod search;
mod solver;
mod tactics;

pub use budget::Budget;
pub use builtin::{Builtin, ParseBuiltinError};
pub use openings::{FairOpenings, OpeningsError, RandomOpenings, balanced_openings};
pub use random_moves::with_random_moves;
pub use search::amazons::evaluation;
pub use solver::{Solution, Solver};
