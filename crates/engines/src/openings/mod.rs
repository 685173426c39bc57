//! Openings: moves from the start to a position that is not yet decided.

mod balanced;
mod buckets;
mod enumerated;
mod error;
mod fair;
mod fair_book;
mod filter;
mod length;
mod random;
mod safety;
mod sampled;
mod supply;
mod two_turns;

pub use balanced::balanced_openings;
pub use error::OpeningsError;
pub use fair::FairOpenings;
pub use length::{default_turns, max_turns};
pub use random::RandomOpenings;
pub use safety::{MAX_SAFE_TURNS, default_safe_turns};
