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
mod reference;
mod start;
mod superiority;
mod table;
mod totals;

pub use blocks::MAX_BLOCK;
pub use bound::Bound;
pub use compute::ratings;
pub(crate) use compute::ratings_from;
pub use error::RatingError;
pub use first_move::Advantage;
pub(crate) use fit::Covariance;
pub use options::{RatingOptions, System};
pub(crate) use reference::{Reference, origin};
pub use start::StartRating;
pub use superiority::Difference;
pub use table::{Rating, Ratings};
pub use totals::Totals;
