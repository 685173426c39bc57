//! `agon check`: tests an engine without playing a rated game, and says what its author should fix.

mod checkup;
mod enforcement;
mod ignored_opening;
mod result;
mod script_header;
mod test_clock;
mod test_game;

pub use checkup::{CheckSettings, check_engine};
pub use enforcement::describe_enforcement;
pub use result::{CheckResult, Grade};
