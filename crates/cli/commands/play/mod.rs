//! `agon play`: a person against an engine, in the terminal.

mod command;
mod event_game;
mod human_game;
mod keyboard;
mod opponent;

pub use command::PlayCommand;
