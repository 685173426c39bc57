//! The dialects. Each has a folder, which holds the referee's side and the engine's side.

pub mod botzone;
pub(crate) mod cs61b;
pub(crate) mod gtp;
mod info_line;
pub(crate) mod json;
pub(crate) mod option_lines;
pub(crate) mod sau;
mod search_lines;
#[cfg(test)]
mod tests;
pub(crate) mod uci;
pub(crate) mod ugi;
