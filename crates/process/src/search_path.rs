//! The folders in which programs are looked for.

use std::{env, path::PathBuf};

/// The folders of `PATH`. A relative one would depend on where agon was started, and is left out.
pub fn path_folders() -> Vec<PathBuf> {
    let list = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&list).filter(|folder| folder.is_absolute()).collect()
}
