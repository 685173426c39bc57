//! Takes the results that an organiser types, one at a time or as a round's sheet.

mod batch;
mod ending;
mod names;
mod pairing;
mod sheet;

pub use batch::{Batch, Entered, TypedResult};
pub use ending::{Evidence, read_record};
pub use names::find_player;
pub use sheet::add_sheet;
