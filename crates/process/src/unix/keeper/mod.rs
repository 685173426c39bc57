//! The keeper: a small process of agon's that is the parent of one engine.
//!
//! The keeper adopts the engine's orphans, so it can find every descendant, even one that called
//! `setsid`. When the keeper's socket to agon closes, for whatever reason, the keeper kills the
//! engine and all those descendants. Moves do not pass through the keeper.

pub mod handle;
pub mod main_loop;
mod measurements;
pub mod messages;
mod start_error;
