//! The Game of the Amazons.
//!
//! An amazon moves like a chess queen and then shoots an arrow, which also moves like a queen. The
//! arrow blocks its square for the rest of the game. A player who cannot move loses.

mod count;
mod longest_run;
mod movegen;
mod moves;
mod nearest;
mod position;
mod position_text;
mod separation;
mod territory;

pub use longest_run::Run;
pub use moves::Move;
pub use nearest::Nearest;
pub use position::Position;
pub use territory::Territory;
