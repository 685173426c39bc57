//! Measures the memory of a process tree, for the `memory` limit.

use std::path::PathBuf;

use rustix::process::Pid;

use super::process_tree::{living_thread, number_after, text_of};

/// The memory of `tree` in bytes, if that is more than `limit`. That is its resident memory, but
/// its shared memory counts for at least `shared`, which need not be resident in any process.
pub(crate) fn memory_over(limit: u64, tree: &[Pid], shared: u64) -> Option<u64> {
    let threads = Vec::from_iter(tree.iter().filter_map(|&pid| living_thread(pid)));
    let over = |measure: &dyn Fn(&PathBuf) -> Option<[u64; 2]>| {
        let add = |[all, of_shared]: [u64; 2], [a, b]: [u64; 2]| [all + a, of_shared + b];
        let [all, of_shared] = threads.iter().filter_map(measure).fold([0; 2], add);
        Some(all.saturating_add(shared.saturating_sub(of_shared))).filter(|&used| used > limit)
    };
    let resident = |thread: &PathBuf| bytes_in(thread.join("status"), ["VmRSS:", "RssShmem:"]);
    let used = over(&resident)?;
    if threads.len() == 1 {
        return Some(used);
    }
    // Forked processes share pages, and a shared page must count only once. Measuring each
    // process's share is slow, so it is done only when the plain sum is over the limit.
    over(&|thread| {
        bytes_in(thread.join("smaps_rollup"), ["Pss:", "Pss_Shmem:"]).or_else(|| resident(thread))
    })
}

/// The figures for all memory and for shared memory, from a file that gives them in KiB.
fn bytes_in(path: PathBuf, [all, shared]: [&str; 2]) -> Option<[u64; 2]> {
    let text = text_of(path);
    Some([number_after(all, &text)?, number_after(shared, &text).unwrap_or(0)].map(|kib| kib << 10))
}
