use std::io;

/// Why an engine did not do what was asked. After any of these it must be dropped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The engine is at fault. The text reads on from its name: "exited with code 3".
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

/// What an engine can do wrong, short of a wrong move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It did not answer in time.
    Late,
    /// It did not start, or ended, or closed a pipe.
    Crash,
    /// It used too much memory.
    Memory,
}
