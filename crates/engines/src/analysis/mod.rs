//! Analyses a played game: where it was lost, and what other mistakes were made.

mod assessment;
mod find_mistakes;
mod finding;

pub use find_mistakes::{PlayedGame, analyse};
pub use finding::{Finding, FindingKind};
