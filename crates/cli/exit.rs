//! Exit codes. Users' scripts depend on them.

use std::{fmt::Display, io};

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
pub fn refusal(message: impl Display) -> anyhow::Error {
    agon_runner::Error::Refused(message.to_string()).into()
}

/// Tells the user of `error`, and returns the exit code for it.
pub fn report(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(console::is_closed_pipe) {
        return Exit::Done;
    }
    console::error(&error.to_string());
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(agon_runner::Error::Refused(_)), _)
        | (Some(agon_runner::Error::Record(agon_record::Error::BadFile { .. })), _)
        | (_, Some(agon_record::Error::BadFile { .. })) => Exit::Refused,
        _ => Exit::Failed,
    }
}
