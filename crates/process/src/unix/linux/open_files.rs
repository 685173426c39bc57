//! Finds the files that some process is writing.

use std::{collections::HashSet, fs, os::unix::fs::PermissionsExt, path::PathBuf};

/// The paths of the files that are open for writing, in every process that agon may inspect.
pub fn files_being_written() -> HashSet<PathBuf> {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let descriptors = processes.filter_map(|process| fs::read_dir(process.path().join("fd")).ok());
    // The permissions of a descriptor's link say how its file was opened.
    let is_for_writing =
        |link: &fs::DirEntry| link.metadata().is_ok_and(|it| it.permissions().mode() & 0o200 != 0);
    let links = descriptors.flatten().flatten().filter(is_for_writing);
    links.filter_map(|link| fs::read_link(link.path()).ok()).collect()
}
