//! `agon play`: a person against an engine, in the terminal.

mod command;
mod human_game;
mod opponent;

pub use command::PlayCommand;
