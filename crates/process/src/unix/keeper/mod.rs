//! The keeper: a small process of agon's that is the parent of one engine.
//!
//! It adopts the engine's orphans, so it can find every descendant, even one that called `setsid`.
//! When its socket to agon closes, for whatever reason, it kills them all. Moves do not pass
//! through it.

pub mod handle;
pub mod main_loop;
pub mod messages;
