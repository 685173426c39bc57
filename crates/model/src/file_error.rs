//! Why a file could not be read or written.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::problem::Problem;

/// A failure to read or write a file, with the file's path.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// A file that the user gave is missing, unreadable or invalid.
    #[error("{}{}: {problem}", path.display(), line.map_or(String::new(), |n| format!(":{n}")))]
    BadFile {
        /// The file or folder.
        path: PathBuf,
        /// The line at fault, counted from 1, if the fault is on one line.
        line: Option<u64>,
        /// The cause and the remedy.
        problem: Problem,
    },
    /// A write failed, for example because the disk is full.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// Another process holds the lock on the journal in this folder.
    #[error(
        "{} is in use by another agon; wait for it to end, or stop it, or choose another folder",
        .0.display()
    )]
    Locked(PathBuf),
}

impl FileError {
    /// An error about a whole file, with no line number.
    pub fn in_file(path: &Path, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::bad_file(path, Problem::new(cause, remedy))
    }

    /// Like [`FileError::in_file`], but takes an existing [`Problem`].
    pub fn bad_file(path: &Path, problem: Problem) -> Self {
        Self::BadFile { path: path.into(), line: None, problem }
    }

    /// An error about one line of a file.
    pub fn at_line(path: &Path, line: u64, problem: Problem) -> Self {
        Self::BadFile { path: path.into(), line: Some(line), problem }
    }

    /// Whether a file could not be replaced because another program holds it open.
    pub fn is_in_use(&self) -> bool {
        matches!(self, Self::Write { cause, .. } if cause.kind() == io::ErrorKind::ResourceBusy)
    }

    /// Returns a function for `map_err` that converts an error in reading `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Self::in_file(path, "no such file or folder", "check the path")
            }
            // On Windows, the backslash in `"results\"` makes the quotation mark part of the path.
            io::ErrorKind::InvalidFilename if path.to_string_lossy().contains('"') => {
                Self::in_file(
                    path,
                    "this is no path",
                    "leave out any backslash before a closing quote",
                )
            }
            _ => Self::bad_file(path, Problem::plain(cause).within("cannot be read")),
        }
    }

    /// Returns a function for `map_err` that converts an error in writing `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}
