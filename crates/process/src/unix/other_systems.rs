//! Stand-ins for the Linux functions, on other Unix systems. There agon can signal only an engine's
//! process group, and cannot measure, pin or sandbox the engine.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use rustix::process::Pid;

use super::reaped_time::reaped_time;
use crate::launch::Sandbox;

/// Whether the memory and processor time of a process tree can be measured here.
pub const MEASURES_TREES: bool = false;

/// A path that starts this program.
pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Why this machine cannot confine an engine.
pub fn why_no_sandbox() -> Option<String> {
    Some("it needs Linux".into())
}

/// Always fails, since only Linux lets a process choose its cores.
pub fn usable_cores() -> io::Result<Vec<Vec<usize>>> {
    Err(io::Error::other("it needs Linux"))
}

/// Always fails, since only Linux can pin a thread to processors.
pub fn pin_thread(_: &[usize]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Always `None`, since the load is read only on Linux.
pub fn load_per_processor() -> Option<f64> {
    None
}

/// Always empty, since only Linux lists the files that other processes have open.
pub fn files_being_written() -> HashSet<PathBuf> {
    HashSet::new()
}

pub(crate) fn confine(_: &mut Command, _: &Sandbox, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(crate) fn die_with_parent() -> io::Result<()> {
    Ok(())
}

pub(crate) fn set_close_on_exec_at_once() -> bool {
    false
}

pub(crate) fn descendants() -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn memory_over(_: u64, _: &[Pid]) -> Option<u64> {
    None
}

pub(crate) fn processor_time(_: &[Pid]) -> Duration {
    reaped_time()
}
