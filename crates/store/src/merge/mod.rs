//! Joins folders of one event. The order in which they are given makes no difference.

mod chosen_games;
mod folders;
mod missing;
mod rulings;

pub use folders::{Merged, merge};
pub use missing::describe_missing;
