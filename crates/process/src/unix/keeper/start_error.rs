//! Explains to the user why a program cannot be started, and how to mend that.

use std::{io, path::Path};

use rustix::io::Errno;

use crate::launch::Launch;

/// The explanation of `error`, worded to follow the engine's name in a message.
pub fn explain_start_error(launch: &Launch, error: &io::Error) -> String {
    let program = Path::new(&launch.program);
    let advice = match Errno::from_io_error(error) {
        Some(Errno::NOENT) if !program.exists() => "it does not exist",
        Some(Errno::NOENT) => {
            "its interpreter is missing; check its `#!` line, which must not end in a Windows line end"
        }
        Some(Errno::NOEXEC) => "it is no program for this machine; a script needs a `#!` line",
        Some(Errno::ACCESS) if launch.sandbox.is_some() => {
            "it is not executable (`chmod +x`), or its interpreter lies outside the sandbox (`read`)"
        }
        Some(Errno::ACCESS) => "it is not executable; use `chmod +x`",
        _ => &error.to_string(),
    };
    format!("cannot be started as {}: {advice}", program.display())
}
