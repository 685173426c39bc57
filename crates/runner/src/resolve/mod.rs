//! Turns an `EventSpec` into a [`Plan`](crate::Plan): finds the engines' programs, takes their
//! fingerprints, loads the openings, and checks that this machine can enforce the limits.

mod abilities;
mod context;
mod engine;
mod entrants;
mod event;
mod limits;
mod openings;
mod paths;
mod program;

pub use context::ResolveError;
pub use event::{load_event, resolve, resolve_file, resolve_lone_engine};
