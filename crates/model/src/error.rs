//! The error type for running or merging an event.

use crate::{file_error::FileError, problem::Problem};

/// Why an event was not run or merged, or was not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What the user asked for cannot be done.
    #[error("{0}")]
    Refused(Problem),
    /// The run had to stop. Every finished game is saved, and no unfinished one was scored.
    #[error("{0}")]
    Halted(Problem),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Error {
    /// An [`Error::Refused`].
    pub fn refused(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Refused(Problem::new(cause, remedy))
    }

    /// An [`Error::Halted`].
    pub fn halted(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Halted(Problem::new(cause, remedy))
    }
}
