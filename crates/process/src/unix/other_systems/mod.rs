//! Stand-ins for the Linux functions, on other Unix systems. None of those can pin or sandbox an
//! engine, and only macOS can measure one.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "unmeasured.rs")]
mod process_tree;

use std::{
    io,
    os::fd::BorrowedFd,
    path::{Path, PathBuf},
    process::Command,
};

use rustix::process::Pid;

pub use self::process_tree::*;
use crate::{
    guards::Guards,
    launch::Sandbox,
    limits::{Limits, Spare},
};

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

/// Returns a test that no file passes, since only Linux lists the files that processes have open.
pub fn files_being_written() -> impl Fn(&Path) -> bool {
    |_| false
}

/// Nothing is measured here, so nothing seems to be short.
pub fn spare() -> Spare {
    Spare { memory: spare_memory(), processes: u64::MAX, disk: u64::MAX }
}

/// The most that can be stated, since memory is not measured here.
pub fn spare_memory() -> u64 {
    u64::MAX
}

/// The most that can be stated, since disks are not measured here.
pub fn spare_disk(_: &Path) -> u64 {
    u64::MAX
}

/// Always 0, since only Linux counts them.
pub fn out_of_memory_kills() -> u64 {
    0
}

pub(crate) fn probe_guards() -> Guards {
    Guards::default()
}

/// There is never a sandbox.
pub(crate) enum Confinement {}

impl Confinement {
    pub fn new(_: Guards, _: &Sandbox, _: Limits) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn apply(&mut self, _: &mut Command, _: &Sandbox, _: Limits) -> io::Result<()> {
        match *self {}
    }

    pub fn started(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub fn ended(&mut self) {}

    pub fn listener(&self) -> Option<BorrowedFd<'_>> {
        match *self {}
    }

    pub fn answer_call(&mut self) -> Option<String> {
        match *self {}
    }

    pub fn shared_memory_and_disk(&self, _: &[Pid], _: Limits) -> [u64; 2] {
        match *self {}
    }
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
