//! Finds and measures a process tree, through `/proc`.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use rustix::process::{self, Pid, Signal};

use crate::unix::reaped_time::reaped_time;

/// Whether the memory and processor time of a process tree can be measured here.
pub const MEASURES_TREES: bool = true;

/// A path that starts this very program, even after its file was replaced or deleted.
pub fn own_program() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.into()) } else { std::env::current_exe() }
}

pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

pub(crate) fn die_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

pub(crate) fn mark_all_descriptors_at_once() -> bool {
    // SAFETY: with this flag the call closes nothing; it only sets close-on-exec.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0 }
}

/// Every process below this one.
pub(crate) fn descendants() -> Vec<Pid> {
    // Some kernels do not list a process's children. There, every process is asked for its parent.
    let parents: Option<Vec<(Pid, u64)>> = (!Path::new("/proc/thread-self/children").exists())
        .then(|| numbered("/proc").filter_map(|pid| Some((pid, stat(pid, [4])?[0]))).collect());
    let mut tree = vec![process::getpid()];
    let mut next = 0;
    while let Some(&parent) = tree.get(next) {
        match &parents {
            None => tree.extend(children(parent)),
            Some(all) => {
                let is_child = |(_, of): &&(Pid, u64)| *of == parent.as_raw_pid() as u64;
                tree.extend(all.iter().filter(is_child).map(|(child, _)| *child));
            }
        }
        next += 1;
    }
    tree.split_off(1)
}

fn numbered(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn children(parent: Pid) -> Vec<Pid> {
    let lists = numbered(&format!("/proc/{parent}/task")).filter_map(|thread| {
        fs::read_to_string(format!("/proc/{parent}/task/{thread}/children")).ok()
    });
    let all: String = lists.collect();
    all.split_ascii_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// Fields of `/proc/PID/stat`, numbered as in its manual page.
fn stat<const N: usize>(pid: Pid, wanted: [usize; N]) -> Option<[u64; N]> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // Field 2 is the process's name, which may hold anything.
    let after_name = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
    let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
    Some(wanted.map(|field| fields.get(field - 3).and_then(|n| n.parse().ok()).unwrap_or(0)))
}

/// The resident memory of `tree` in bytes, if that is more than `limit`.
pub(crate) fn memory_over(limit: u64, tree: &[Pid]) -> Option<u64> {
    let page = rustix::param::page_size() as u64;
    let resident = |pid: &Pid| stat(*pid, [24]).map_or(0, |[pages]| pages * page);
    let used = Some(tree.iter().map(resident).sum()).filter(|&used| used > limit)?;
    if tree.len() == 1 {
        return Some(used);
    }
    // Forked processes share pages, which must count once. That is slow to measure, so it is done
    // only when the plain sum is over the limit.
    let share = |pid: &Pid| proportional_memory(*pid).unwrap_or_else(|| resident(pid));
    Some(tree.iter().map(share).sum()).filter(|&used| used > limit)
}

fn proportional_memory(pid: Pid) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let kib = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}

/// The processor time of `tree`, and of all that it or this process has reaped.
pub(crate) fn processor_time(tree: &[Pid]) -> Duration {
    let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
    let reaped = |pid| stat(pid, [16, 17]).map_or(0, |[user, system]| user + system);
    let living = tree.iter().map(|&pid| own_time(pid) + tick.mul_f64(reaped(pid) as f64));
    living.sum::<Duration>() + reaped_time()
}

/// Reads the process's own clock, which is far finer than the ticks in `/proc`.
fn own_time(pid: Pid) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both calls only write to the variables that they are given.
    unsafe {
        if libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
