//! Where PostgreSQL's own client looks for its server and its files on this system.

use std::{
    env,
    path::{Path, PathBuf},
};

/// The folder that holds the user's files.
pub fn home() -> Option<PathBuf> {
    env::var_os("APPDATA").map(|folder| Path::new(&folder).join("postgresql"))
}

/// This system's name for a file in [`home`], given its name on Unix.
pub fn file_name(name: &str) -> &str {
    if name == ".pgpass" { "pgpass.conf" } else { name.trim_start_matches(".postgresql/") }
}

/// The host if none is given.
pub fn default_host() -> &'static str {
    "localhost"
}
