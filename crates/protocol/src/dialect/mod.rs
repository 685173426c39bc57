//! The dialects. Each has a folder, with the referee's side and the engine's side next to each other.

pub mod botzone;
pub(crate) mod cs61b;
pub(crate) mod gtp;
mod option_lines;
pub(crate) mod sau;
mod search_lines;
#[cfg(test)]
mod tests;
pub(crate) mod uci;
pub(crate) mod ugi;
