//! The exit codes, and which error gives which code. Users' scripts depend on these codes.

use std::{fmt::Display, io};

use agon_config::ConfigError;
use agon_model::{Error, FileError, Problem};

use crate::console;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The command succeeded. Forfeits by engines do not change this.
    Done = 0,
    /// The command failed, or left games unplayed.
    Failed = 1,
    /// Bad arguments, or a bad file.
    Refused = 2,
    /// The command worked, but what `--require` or `--max-forfeits` asked for was not met.
    NotMet = 3,
    /// A signal stopped the command. Every finished game is saved.
    Interrupted = 130,
}

/// Makes an error for a request that agon refuses. It leads to [`Exit::Refused`].
pub fn refusal(cause: impl Into<String>, remedy: impl Into<String>) -> anyhow::Error {
    Problem::new(cause, remedy).into()
}

/// Like [`refusal`], but uses the message of `error` as it is, with no separate remedy.
pub fn refusal_of(error: impl Display) -> anyhow::Error {
    Problem::plain(error).into()
}

/// Prints `error`, and returns the exit code for it.
pub fn report(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(console::is_closed_pipe) {
        return Exit::Done;
    }
    console::error(&error.to_string());
    if error.downcast_ref().is_some_and(FileError::is_in_use) {
        console::note(
            "Nothing is lost. The next command that writes that file brings it up to date.",
        );
    }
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
