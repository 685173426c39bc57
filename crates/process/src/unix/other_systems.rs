//! Stand-ins for the Linux functions, on other Unix systems. There agon can signal only an engine's
//! process group, and cannot measure, pin or sandbox the engine.

use std::{
    collections::HashSet,
    io,
    os::fd::BorrowedFd,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use rustix::process::Pid;

use crate::{
    guards::Guards,
    launch::Sandbox,
    limits::{Limits, Spare},
};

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

pub(crate) fn descendants(_: usize) -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn count_threads(_: &[Pid]) -> u64 {
    0
}

pub(crate) fn memory_over(_: u64, _: &[Pid], _: u64) -> Option<u64> {
    None
}

pub(crate) fn own_time(_: Pid) -> Option<Duration> {
    None
}

pub(crate) fn children_time(_: Pid) -> Duration {
    Duration::ZERO
}
