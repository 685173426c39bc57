//! How the tests start, signal and find processes on Unix.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command},
    time::Duration,
};

pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
use tempfile::TempDir;

use super::MARK;

pub const POLL_INTERVAL: Duration = Duration::from_millis(2);
pub const STOP_SIGNALS: &[Signal] = &[Signal::INT, Signal::TERM];
pub const SCRIPT_ENDING: &str = "";

/// On macOS, the folder for temporary files is behind a link, and agon names it without that.
pub fn scratch_folder() -> TempDir {
    TempDir::new_in(agon_process::real_path(std::env::temp_dir()).unwrap()).unwrap()
}

pub fn write_script(path: &Path, line: &str) {
    fs::write(path, format!("#!/bin/sh\n{line}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

pub fn spawn(command: &mut Command) -> Child {
    command.spawn().unwrap()
}

pub fn signal(child: &mut Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[cfg(target_os = "linux")]
pub fn processes(folder: &Path) -> Vec<u32> {
    let mark = format!("{MARK}={}\0", folder.display());
    let is_marked = |id: &u32| {
        let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        String::from_utf8_lossy(&environment).contains(&mark)
    };
    let names = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.file_name());
    names.filter_map(|name| name.to_str()?.parse().ok()).filter(is_marked).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn processes(folder: &Path) -> Vec<u32> {
    let mark = format!("{MARK}={}", folder.display());
    let listed = Command::new("ps").args(["-axEww", "-o", "pid=,command="]).output().unwrap();
    let listed = String::from_utf8_lossy(&listed.stdout);
    let marked = listed.lines().filter(|line| line.contains(&mark));
    marked.filter_map(|line| line.split_whitespace().next()?.parse().ok()).collect()
}
