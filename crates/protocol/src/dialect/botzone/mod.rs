//! Botzone: at each turn a new process is given the whole game, unless the bot asks to stay running.

pub(crate) mod engine_side;
pub(crate) mod notation;
pub(crate) mod referee_side;
#[cfg(test)]
mod tests;

pub use notation::KEEP_RUNNING;
