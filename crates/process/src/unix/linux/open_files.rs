//! Finds the files that some process is writing.

use std::{
    cell::LazyCell,
    collections::HashSet,
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use crate::real_path;

/// Returns a test of whether a file is open for writing, in any process that agon may inspect. The
/// processes are searched once, for the first file.
pub fn files_being_written() -> impl Fn(&Path) -> bool {
    let all = LazyCell::new(search_processes);
    move |path| real_path(path).is_ok_and(|path| all.contains(&path))
}

fn search_processes() -> HashSet<PathBuf> {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let descriptors = processes.filter_map(|process| fs::read_dir(process.path().join("fd")).ok());
    // The permissions of a descriptor's link say how its file was opened.
    let is_for_writing =
        |link: &fs::DirEntry| link.metadata().is_ok_and(|it| it.permissions().mode() & 0o200 != 0);
    let links = descriptors.flatten().flatten().filter(is_for_writing);
    links.filter_map(|link| fs::read_link(link.path()).ok()).collect()
}
