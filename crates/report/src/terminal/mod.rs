//! Text for a terminal. Every name in it is made printable.

mod analysis;
mod board;
mod event;
mod game;
mod ratings;
mod standings;
mod table;

pub use analysis::analysis;
pub use board::{board, territories};
pub use event::{format_outcome, rulings, totals};
pub use game::game;
pub use ratings::{likelihoods, ratings};
pub use standings::standings;

pub use table::elided;
