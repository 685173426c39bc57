//! The formats, which decide who meets whom. Each format is one module, and implements the traits
//! in [`interface`].
//!
//! A format's state is worked out from the journal alone. So the runner and the tables cannot
//! disagree, and a resumed run needs nothing but the journal.

pub mod colours;
pub mod drawn_round;
mod gauntlet;
mod imported;
pub mod interface;
pub mod knockout;
pub mod league;
mod lookup;
mod matching;
mod round_robin;
mod round_robin_in_rounds;
pub mod self_play;
pub mod sprt;
pub mod swiss;
pub mod tune;
pub mod view;

pub use lookup::{properties_of, rules_of, tuned_options};
