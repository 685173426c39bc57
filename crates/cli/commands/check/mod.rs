//! `agon check`: tries the engines of an event file, one hand-in, or a bare command.

mod command;
mod output;
mod subject;

pub use command::CheckCommand;
