//! The built-in players, the solver, analysis, the engine's side of each dialect, and openings.
//!
//! This crate is internal to agon: its API may change in any release.

pub mod analysis;
mod budget;
mod builtin;
mod dialect;
mod greedy;
pub mod openings;
mod player;
mod random;
mod rng;
mod search;
mod solver;
mod tactics;

pub use budget::Budget;
pub use builtin::{Builtin, ParseBuiltinError};
pub use dialect::serve;
pub use openings::{OpeningsError, RandomOpenings, balanced_openings};
pub use player::{Clock, Limits, Player, Report};
pub use rng::{Rng, derive_seed};
pub use search::amazons::evaluation;
pub use solver::{Solution, Solver};
