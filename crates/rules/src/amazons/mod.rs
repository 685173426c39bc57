//! The Game of the Amazons.
//!
//! An amazon moves like a chess queen and then shoots an arrow, also like a queen, that blocks its square
//! for good. A player who cannot move loses.

mod longest_run;
mod moves;
mod position;
mod territory;

pub use longest_run::Run;
pub use moves::Move;
pub use position::Position;
pub use territory::{Nearest, Territory};
