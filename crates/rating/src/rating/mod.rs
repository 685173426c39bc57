//! Computes ratings and their error bars from the results of games.

mod anchor;
mod blocks;
mod bound;
mod bradley_terry;
mod compute;
mod error;
mod estimate;
mod first_move;
mod fit;
mod game_totals;
mod groups;
mod incremental;
mod options;
mod perfect_scores;
mod superiority;
mod table;

pub use blocks::MAX_BLOCK;
pub use bound::Bound;
pub use compute::ratings;
pub use error::RatingError;
pub use first_move::Advantage;
pub use options::{RatingOptions, System};
pub use table::{Rating, Ratings};
