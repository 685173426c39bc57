//! Turns an `EventSpec` into a [`Plan`](crate::Plan): finds the engines' programs, takes their
//! fingerprints, loads the openings, and checks that this machine can enforce the limits.

mod amendments;
mod context;
mod dialect_abilities;
mod engine;
mod entrants;
mod event;
mod limits;
mod listing;
mod openings;
mod paths;
mod program_and_files;

pub use context::ResolveError;
pub use event::{load_event, resolve, resolve_file, resolve_lone_engine};
