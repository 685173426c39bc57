//! Commands as they are written for this system's shell.

use std::borrow::Cow;

pub use shell_words::{join, split};

/// The shell.
pub const PROGRAM: &str = "sh";
/// The flag after which it takes a line to run.
pub const LINE_FLAG: &str = "-c";

/// `word`, in quotes if it needs them.
pub fn quote(word: &str) -> Cow<'_, str> {
    shell_words::quote(word)
}

/// A line that succeeds if the shell can run a command called `name`, which needs no quotes.
pub fn line_that_finds(name: &str) -> String {
    format!("command -v {name}")
}

/// A command that runs `command` in `folder`, which is quoted, and leaves the shell where it is.
pub fn in_folder(folder: &str, command: &str) -> String {
    format!("(cd {folder} && {command})")
}
