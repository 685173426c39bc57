//! Turns an `EventSpec` into a [`Plan`](crate::Plan): finds the engines' programs, takes their
//! fingerprints, loads the openings, and checks that this machine can enforce the limits.

mod amendments;
mod auto_protocol;
mod built_entry;
mod context;
mod dialect_abilities;
mod engine;
mod entrants;
mod entries;
mod event;
mod file_finder;
mod hand_ins;
mod interpreters;
mod kept_engine;
mod ladder;
mod limits;
mod listing;
mod openings;
mod option_lists;
mod paths;
mod program;
mod seeds;
mod selection;
mod tuned_options;

pub use context::{Progress, ResolveError};
pub(crate) use dialect_abilities::GameStarts;
pub(crate) use entries::{EntrySource, ResolvedEntry};
pub use event::{load_event, resolve, resolve_file, resolve_lone_engine};
pub(crate) use limits::DEFAULT_MARGIN;
pub(crate) use program::search_for;
pub use selection::{Selection, Wanted, resolve_selection};
