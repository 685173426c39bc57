//! Measures what the machine has to spare, within the limits of agon's user and control groups.

use std::{
    env,
    path::{Path, PathBuf},
};

use rustix::process::{Resource, getrlimit, getuid};

use super::process_tree::{number_after, pids_in, text_of};
use crate::limits::Spare;

/// With this many processes to spare in any case, the user's own need not be counted.
const PLENTY_OF_PROCESSES: u64 = 20_000;

/// What the machine could give to engines now.
pub fn spare() -> Spare {
    Spare {
        memory: spare_memory(),
        processes: spare_processes(),
        disk: spare_disk(&env::temp_dir()),
    }
}

/// The bytes that could still be written in `folder`.
pub fn spare_disk(folder: &Path) -> u64 {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0);
    disk.map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// The bytes of memory that the machine could give to engines now.
pub fn spare_memory() -> u64 {
    let in_machine = number_after("MemAvailable:", &text_of("/proc/meminfo")).map(|kib| kib << 10);
    let in_group = |group: PathBuf| {
        let usage = text_of(group.join("memory.stat"));
        // The two versions of control groups name their files differently. Cached files are left
        // out of what is used, since the kernel drops them when it must.
        let (limit, used) = match number_in(&group.join("memory.max")) {
            Some(limit) => (limit, ["anon ", "shmem "]),
            None => {
                (number_in(&group.join("memory.limit_in_bytes"))?, ["total_rss ", "total_shmem "])
            }
        };
        Some(limit.saturating_sub(used.iter().filter_map(|key| number_after(key, &usage)).sum()))
    };
    control_groups("memory").into_iter().filter_map(in_group).chain(in_machine).min().unwrap_or(!0)
}

/// How many processes the kernel has killed for want of memory since it started.
pub fn out_of_memory_kills() -> u64 {
    number_after("oom_kill ", &text_of("/proc/vmstat")).unwrap_or(0)
}

/// The most processes and threads that this user may have, less some that are left for agon.
pub(super) fn users_process_limit() -> Option<u64> {
    getrlimit(Resource::Nproc).current.map(|limit| limit - limit / 8)
}

fn spare_processes() -> u64 {
    let running = number_after("", text_of("/proc/loadavg").split('/').nth(1).unwrap_or_default());
    let running = running.unwrap_or(0);
    let in_kernel = ["pid_max", "threads-max"].map(|name| {
        Some(number_in(&Path::new("/proc/sys/kernel").join(name))?.saturating_sub(running))
    });
    let in_groups = control_groups("pids").into_iter().map(|group| {
        let [limit, used] = ["pids.max", "pids.current"].map(|name| number_in(&group.join(name)));
        Some(limit?.saturating_sub(used?))
    });
    let for_user = users_process_limit().filter(|_| !getuid().is_root()).map(|limit| {
        let has_plenty = limit > running + PLENTY_OF_PROCESSES;
        limit.saturating_sub(if has_plenty { running } else { threads_of_user() })
    });
    in_groups.chain(in_kernel).chain([for_user]).flatten().min().unwrap_or(u64::MAX)
}

fn threads_of_user() -> u64 {
    let all = pids_in("/proc").map(|pid| text_of(format!("/proc/{pid}/status")));
    let own = all.filter(|status| number_after("Uid:", status) == Some(getuid().as_raw().into()));
    own.filter_map(|status| number_after("Threads:", &status)).sum()
}

/// The folders of agon's control group for `controller`, and of the groups above it.
fn control_groups(controller: &str) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for line in text_of("/proc/self/cgroup").lines() {
        if let [_, name, group] = Vec::from_iter(line.splitn(3, ':'))[..]
            && (name.is_empty() || name == controller)
        {
            let top = Path::new("/sys/fs/cgroup").join(name);
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            folders.extend(groups.map(|group| top.join(group)));
        }
    }
    folders
}

fn number_in(file: &Path) -> Option<u64> {
    number_after("", &text_of(file))
}
