//! The Game of the Amazons.
//!
//! An amazon moves like a chess queen and then shoots an arrow, also like a queen, that blocks its square
//! for good. A player who cannot move loses.

mod count;
mod moves;
mod position;
mod run;
mod territory;

pub use moves::Move;
pub use position::Position;
pub use run::Run;
pub use territory::{Nearest, Territory};
