//! Why a file could not be read or written.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::problem::Problem;

/// A failure to read or write a file, with the file's path.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The user's file is at fault.
    #[error("{}{}: {problem}", path.display(), line.map_or(String::new(), |n| format!(":{n}")))]
    BadFile {
        /// The file or folder.
        path: PathBuf,
        /// The line at fault, counted from 1, if the fault is on one line.
        line: Option<u64>,
        /// The cause and the remedy.
        problem: Problem,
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

impl FileError {
    /// A fault of a file as a whole.
    pub fn in_file(path: &Path, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::bad_file(path, Problem::new(cause, remedy))
    }

    /// Like [`FileError::in_file`], for a problem that was found elsewhere.
    pub fn bad_file(path: &Path, problem: Problem) -> Self {
        Self::BadFile { path: path.into(), line: None, problem }
    }

    /// A fault on one line of a file.
    pub fn at_line(path: &Path, line: u64, problem: Problem) -> Self {
        Self::BadFile { path: path.into(), line: Some(line), problem }
    }

    /// For `map_err` on a read of `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Self::in_file(path, "no such file or folder", "check the path")
            }
            _ => Self::bad_file(path, Problem::plain(cause).within("cannot be read")),
        }
    }

    /// For `map_err` on a write to `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}
