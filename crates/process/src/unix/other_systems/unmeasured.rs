//! On these systems agon finds no descendants, and can signal only an engine's process group.

use std::time::Duration;

use rustix::process::Pid;

/// Whether the memory and processor time of a process tree can be measured here.
pub const MEASURES_TREES: bool = false;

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
