//! Formats tables and boards for a terminal. Control characters in names are escaped.

mod analysis;
mod board;
mod event_summary;
mod game;
mod grades;
mod ratings;
mod round;
mod standings;
mod table;
mod versions;

pub use analysis::analysis;
pub use board::{board, territories};
pub use event_summary::{forfeits_of_current, format_outcome, rulings, totals};
pub use game::game;
pub use grades::grades;
pub use ratings::{likelihoods, ratings};
pub use round::round;
pub use standings::standings;
pub use table::elided;
pub use versions::{all_versions, current_versions, rating_on_ladder};
