//! Ratings: the choice of a system, the anchor, and the table.

mod advantage;
mod blocks;
mod bound;
mod bradley_terry;
mod compute;
mod error;
mod estimate;
mod field;
mod fit;
mod incremental;
mod options;
mod placement;
mod table;

pub use advantage::Advantage;
pub use blocks::MAX_BLOCK;
pub use bound::Bound;
pub use compute::ratings;
pub use error::RatingError;
pub use options::{RatingOptions, System};
pub use table::{Rating, Ratings};
