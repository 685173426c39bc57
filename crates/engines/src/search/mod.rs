//! The built-in player `search`, which uses iterative deepening in both games.

pub mod amazons;
mod context;
mod neutron;
mod player;
mod time_management;

pub(crate) use player::Search;
