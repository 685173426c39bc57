//! Exit codes. Users' scripts depend on them.

use std::{fmt::Display, io};

use agon_config::ConfigError;
use agon_model::{Error, FileError, Problem};

use crate::console;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Done, whatever the engines did in their games.
    Done = 0,
    /// The command failed, or left games unplayed.
    Failed = 1,
    /// Bad arguments, or a bad file.
    Refused = 2,
    /// Stopped by a signal, with everything finished saved.
    Interrupted = 130,
}

/// An error for something that the user asked for and cannot have.
pub fn refusal(cause: impl Into<String>, remedy: impl Into<String>) -> anyhow::Error {
    Problem::new(cause, remedy).into()
}

/// Like [`refusal`], for another library's error, whose message is complete.
pub fn refusal_of(error: impl Display) -> anyhow::Error {
    Problem::plain(error).into()
}

/// Tells the user of `error`, and returns the exit code for it.
pub fn report(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(console::is_closed_pipe) {
        return Exit::Done;
    }
    console::error(&error.to_string());
    let is_bad_file = |error: &FileError| matches!(error, FileError::BadFile { .. });
    let is_refusal = match error.downcast_ref() {
        Some(Error::Refused(_)) => true,
        Some(Error::Halted(_)) => false,
        Some(Error::File(error)) => is_bad_file(error),
        None => {
            error.is::<Problem>()
                || error.is::<ConfigError>()
                || error.downcast_ref().is_some_and(is_bad_file)
        }
    };
    if is_refusal { Exit::Refused } else { Exit::Failed }
}
