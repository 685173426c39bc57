//! Botzone's dialect. At each turn a new process of the bot is started and sent the whole game,
//! unless the bot has asked to be kept running.

pub(crate) mod engine_side;
pub(crate) mod notation;
pub(crate) mod referee_side;
#[cfg(test)]
mod tests;

pub use notation::KEEP_RUNNING;
