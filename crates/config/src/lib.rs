//! Reads and checks an event's settings, and holds them as plain typed data: the [`EventSpec`].
//!
//! An [`EventFile`] is one way to get a spec. Commands such as `agon match` make theirs from flags.
//! Each key is declared once, in `spec.rs`. The reader, the range checks, the JSON Schema and the
//! TOML writer all follow from that declaration. Nothing here looks at an engine's program.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod defaults;
mod event_file;
mod format_keys;
mod key_path;
mod keywords;
mod kind;
mod marked_problem;
mod misplaced_keys;
mod pasted_text;
mod people;
mod protocol_choice;
mod spec;
mod syntax_hints;
mod table;
mod toml_value;

pub use event_file::{ConfigError, EventFile};
pub use format_keys::FormatInputs;
pub use key_path::{KeyPath, SpecProblem};
pub use keywords::{BuiltinOpenings, FormatName, LoggedGames};
pub use kind::{build::BuildSpec, lists::split_command, options::OptionSpec, text::parse_name};
pub use protocol_choice::ProtocolChoice;
pub use spec::{
    EngineSpec, EventSpec, LimitsSpec, MOST_CONCURRENCY, OpeningsSpec, PlayerSpec, SprtSpec,
    TuneSpec,
};
