//! Openings: moves from the start to a position that is not yet decided.

mod balanced;
mod enumerated;
mod error;
mod filter;
mod length;
mod random;
mod sampled;
mod two_turns;

pub use balanced::balanced_openings;
pub use error::OpeningsError;
pub use length::{default_turns, max_turns};
pub use random::RandomOpenings;
