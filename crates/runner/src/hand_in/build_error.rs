//! Why a build gave no program.

use std::io::{self, ErrorKind};

use agon_model::Problem;

/// Whose fault it is that a hand-in was not built.
#[derive(Debug)]
pub enum BuildError {
    /// The hand-in's. The text is worded to follow the entry's name.
    Entry(String),
    /// The organiser's or the machine's, so nothing is known of the hand-in.
    Organiser(Problem),
    /// Nobody's yet: it is being built elsewhere.
    Busy,
}

impl From<io::Error> for BuildError {
    /// For an error while a hand-in is read, or written into its folder.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::FileTooLarge
            | ErrorKind::OutOfMemory => Self::of_machine(error),
            _ => Self::Entry(format!("cannot be unpacked: {error}")),
        }
    }
}

impl BuildError {
    pub fn of_machine(cause: impl std::fmt::Display) -> Self {
        Self::Organiser(Problem::plain(cause).within("this machine cannot build it"))
    }
}
