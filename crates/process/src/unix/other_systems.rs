//! Unix systems other than Linux. There, an engine is its process group, and nothing measures it.

use std::{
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

/// The cores that this process may use, which only Linux lets it choose among.
pub fn usable_cores() -> io::Result<Vec<Vec<usize>>> {
    Err(io::Error::other("it needs Linux"))
}

/// Pins the calling thread to some processors, which only Linux can do.
pub fn pin_thread(_: &[usize]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// How busy the machine is, which is not known here.
pub fn load_per_processor() -> Option<f64> {
    None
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

pub(crate) fn mark_all_descriptors_at_once() -> bool {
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
