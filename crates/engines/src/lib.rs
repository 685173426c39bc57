//! The built-in players, the solver, the analysis of games, and the generation of openings.
//!
//! This crate is internal to agon: its API may change in any release.

pub mod analysis;
mod budget;
mod builtin;
mod greedy;
pub mod openings;
mod random;
mod search;
mod solver;
mod tactics;

pub use budget::Budget;
pub use builtin::{Builtin, ParseBuiltinError};
pub use openings::{OpeningsError, RandomOpenings, balanced_openings};
pub use search::amazons::evaluation;
pub use solver::{Solution, Solver};
