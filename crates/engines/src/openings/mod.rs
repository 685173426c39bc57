//! Openings: moves from the start to a position that is not yet decided.

mod balanced;
mod drawn;
mod error;
mod filter;
mod length;
mod listed;
mod random;
mod two_turns;

pub use balanced::balanced_openings;
pub use error::OpeningsError;
pub use length::{default_turns, max_turns};
pub use random::RandomOpenings;
