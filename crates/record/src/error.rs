use std::{
    io,
    path::{Path, PathBuf},
};

/// Why something could not be read or stored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's file is at fault. The message gives the cause and the remedy.
    #[error("{}{}: {message}", path.display(), line.map_or(String::new(), |n| format!(":{n}")))]
    BadFile {
        /// The file or folder.
        path: PathBuf,
        /// The line, counted from 1, where one is to blame.
        line: Option<u64>,
        /// The cause and the remedy.
        message: String,
    },
    /// The machine is at fault: a full disk, say.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another process holds the journal.
    #[error(
        "{} is in use by another agon; wait for it to end, or stop it, or choose another folder",
        .0.display()
    )]
    Locked(PathBuf),
}

impl Error {
    /// A fault of a file as a whole.
    pub fn in_file(path: &Path, message: impl Into<String>) -> Self {
        Self::BadFile { path: path.into(), line: None, message: message.into() }
    }

    /// A fault on one line of a file.
    pub fn at_line(path: &Path, line: u64, message: impl Into<String>) -> Self {
        Self::BadFile { path: path.into(), line: Some(line), message: message.into() }
    }

    /// For `map_err` on a read of `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Self::in_file(path, "no such file or folder; check the path")
            }
            _ => Self::in_file(path, format!("cannot be read: {cause}")),
        }
    }

    /// For `map_err` on a write to `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}
