//! `agon check`: tries an engine without rating it, and says in plain words what to mend.

mod checkup;
mod dialect_guess;
mod finding;
mod ignored_opening;
mod script_header;
mod test_clock;
mod test_game;

pub use checkup::check_engine;
pub use finding::{Finding, Grade};
