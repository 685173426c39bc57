//! How each kind of hand-in is built. `choice.rs` picks the recipe, and each other file is one.

mod c;
mod choice;
mod command;
mod go;
mod java;
mod project;
mod python;
mod rust;

pub use choice::build;
pub use command::lacked_tool;
pub use project::{Project, Start};
