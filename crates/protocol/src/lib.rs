//! One engine process: start it, speak its dialect, hold it to a deadline, stop it.
//! Internal to agon: this interface changes without notice.
//!
//! An [`Engine`] joins three parts. Its *dialect* is a state machine that knows the words and
//! touches no process. Its *pipes* carry the words, and never block. Its *keeper* is a small
//! process beside them that measures, pauses and kills the engine's whole process tree.

pub mod dialect;
mod engine;
mod failure;
pub mod keeper;
mod lines;
pub mod os;
mod pipes;
mod spec;
mod stopwatch;
mod transcript;

pub use dialect::{Abilities, Answer, Eval, Limit, Protocol, Reply, Turn};
pub use engine::{Engine, Thought};
pub use failure::{Failure, Fault};
pub use lines::Lines;
pub use spec::{Launch, Sandbox, Setup, Spec};
pub use stopwatch::{Allowance, Stop};
pub use transcript::{Remark, Speaker, Transcript};
