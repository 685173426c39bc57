//! Builds hand-ins: folders, single source files and archives, as students give them.
//!
//! A hand-in is only read. It is unpacked into a folder that is named by its contents, and built
//! there in the sandbox. That folder is kept, so each change is built once.

mod archive;
mod build_error;
mod builder;
mod destination;
mod names;
mod outcome;
mod recipes;
mod session;
mod sources;
mod tools;
mod unpack;

pub use build_error::BuildError;
pub use builder::{BuildJob, Built};
pub use names::{display_name, extension_of, is_clutter, is_hand_in, stem_of};
pub use tools::Tool;
pub use unpack::is_runnable;
