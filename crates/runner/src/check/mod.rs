//! `agon check`: tests an engine without playing a rated game, and says what its author should fix.

mod checkup;
mod dialect_guess;
mod ignored_opening;
mod result;
mod script_header;
mod test_clock;
mod test_game;

pub use checkup::check_engine;
pub use result::{CheckResult, Grade};
