//! Why an engine did not do what was asked.

use std::{io, time::Duration};

use agon_process::{Overrun, SpawnError};

/// A failure of an engine or of the machine. After any of these, the engine must be dropped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The engine is at fault. The text is worded to follow the engine's name, as in "exited with
    /// code 3".
    #[error("{1}")]
    Fault(Fault, String),
    /// The engine works, but cannot play this event, and trying again will not help.
    #[error("{0}")]
    Unfit(String),
    /// The machine is at fault, as when it has no descriptor or process to spare.
    #[error("{0}")]
    System(#[from] io::Error),
    /// The run is being stopped.
    #[error("was interrupted")]
    Interrupted,
}

/// What an engine can do wrong, other than an illegal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It did not answer in time.
    Late,
    /// It did not start, ended, closed a pipe, or broke the rules of its dialect.
    Crash,
    /// It went past a limit on memory, processes or disk.
    Overrun(Overrun),
}

impl From<SpawnError> for Failure {
    fn from(error: SpawnError) -> Self {
        match error {
            SpawnError::Program(why) => Self::Fault(Fault::Crash, why),
            SpawnError::Overrun(overrun) => overrun.into(),
            SpawnError::System(cause) => Self::System(cause),
        }
    }
}

impl From<Overrun> for Failure {
    fn from(overrun: Overrun) -> Self {
        Self::Fault(Fault::Overrun(overrun), overrun.to_string())
    }
}

/// Writes a time for the text of a fault, as in `1.5 s`.
pub(crate) fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}
