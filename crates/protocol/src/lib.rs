//! The protocols, or dialects, that engines speak, and the [`Engine`] type that talks to a running
//! engine.
//!
//! Each dialect has two sides, in one folder of [`dialect`]. The [`RefereeSide`] is what agon says
//! to an engine. The engine's side lets a built-in [`Player`] speak the dialect. Both sides are
//! state machines that do no I/O. An [`Engine`] connects a referee's side to a running program, and
//! enforces the program's deadlines. [`run_engine`] connects an engine's side to its input and
//! output.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod abilities;
mod connection;
mod cpu_clock;
pub mod dialect;
mod engine;
mod engine_config;
mod engine_side;
mod engine_streams;
mod failure;
mod input_history;
mod opponent_pause;
mod player;
mod protocol;
mod referee_side;
mod sandbox_hint;
mod setup;
mod stopwatch;
mod turn;

pub use abilities::Abilities;
pub use dialect::option_lines::{OfferedOption, OfferedOptions};
pub use engine::Engine;
pub use engine_config::EngineConfig;
pub use engine_streams::EngineInput;
pub use failure::{Failure, Fault};
pub use input_history::InputHistory;
pub use player::{Player, PlayerClock, SearchInfo, SearchLimits, SpinOption};
pub use protocol::{Protocol, run_engine};
pub use referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request};
pub use sandbox_hint::sandbox_hint;
pub use setup::Setup;
pub use stopwatch::MoveDeadline;
pub use turn::{Answer, MoveLimit, Reply, TimedReply, Turn};
