//! Measures the memory of a process tree, for the `memory` limit.

use std::fs;

use rustix::process::Pid;

use super::process_tree::stat_fields;

/// The resident memory of `tree` in bytes, if that is more than `limit`.
pub(crate) fn memory_over(limit: u64, tree: &[Pid]) -> Option<u64> {
    let page = rustix::param::page_size() as u64;
    // Field 24 is the number of resident pages.
    let resident = |pid: &Pid| stat_fields(*pid, [24]).map_or(0, |[pages]| pages * page);
    let used = Some(tree.iter().map(resident).sum()).filter(|&used| used > limit)?;
    if tree.len() == 1 {
        return Some(used);
    }
    // Forked processes share pages, and a shared page must count only once. Measuring each
    // process's share is slow, so it is done only when the plain sum is over the limit.
    let share = |pid: &Pid| proportional_memory(*pid).unwrap_or_else(|| resident(pid));
    Some(tree.iter().map(share).sum()).filter(|&used| used > limit)
}

/// A process's resident bytes, with each shared page divided among the processes that share it.
fn proportional_memory(pid: Pid) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let kib = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
