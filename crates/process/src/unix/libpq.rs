//! Where PostgreSQL's own client looks for its server and its files on this system.

use std::{
    env,
    path::{Path, PathBuf},
};

/// The folder that holds the user's files.
pub fn home() -> Option<PathBuf> {
    env::home_dir()
}

/// This system's name for a file in [`home`], given its name on Unix.
pub fn file_name(name: &str) -> &str {
    name
}

/// The host if none is given, which is the folder of a socket. libpq has it compiled in. Linux
/// distributions choose the first, and others the second.
pub fn default_host() -> &'static str {
    Some("/var/run/postgresql").filter(|folder| Path::new(folder).is_dir()).unwrap_or("/tmp")
}
