//! Analyses a played game: where it was lost, and what other mistakes were made.

mod assessment;
mod finding;
mod review;

pub use finding::{Finding, Kind};
pub use review::{PlayedGame, analyse};
