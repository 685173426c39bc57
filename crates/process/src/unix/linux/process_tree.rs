//! Finds the processes of a tree through `/proc`, and keeps any of them from escaping.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use rustix::process::{self, Pid, Signal};

/// Whether the memory and processor time of a process tree can be measured here.
pub const MEASURES_TREES: bool = true;

/// A path that starts this very program, even after its file was replaced or deleted.
pub fn own_program() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.into()) } else { std::env::current_exe() }
}

/// Makes this process the new parent of any descendant whose own parent ends.
pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

/// Asks the kernel to kill this process when its parent ends.
pub(crate) fn die_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// Sets close-on-exec on every descriptor from 3 up, in one system call. Returns false if the
/// kernel cannot do that.
pub(crate) fn set_close_on_exec_at_once() -> bool {
    // SAFETY: with this flag the call closes nothing; it only sets close-on-exec.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0 }
}

/// The children of this process, their children, and so on. The search ends once it has found more
/// than `enough`, since a tree that forks without end would keep it going.
pub(crate) fn descendants(enough: usize) -> Vec<Pid> {
    // Some kernels do not list a process's children. On those, read the parent of every process
    // instead, which is field 4 of its `stat` file.
    let parents: Option<Vec<(Pid, u64)>> = (!Path::new("/proc/thread-self/children").exists())
        .then(|| {
            pids_in("/proc").filter_map(|pid| Some((pid, stat_fields(pid, [4])?[0]))).collect()
        });
    let mut tree = vec![process::getpid()];
    let mut next = 0;
    while let Some(&parent) = tree.get(next).filter(|_| tree.len() - 1 <= enough) {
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

/// The process or thread ids that are the names of the entries in `folder`.
pub(super) fn pids_in(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn children(parent: Pid) -> Vec<Pid> {
    let lists = pids_in(&format!("/proc/{parent}/task")).filter_map(|thread| {
        fs::read_to_string(format!("/proc/{parent}/task/{thread}/children")).ok()
    });
    let all: String = lists.collect();
    all.split_ascii_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// Fields of `/proc/PID/stat`, numbered as in its manual page.
pub(super) fn stat_fields<const N: usize>(pid: Pid, wanted: [usize; N]) -> Option<[u64; N]> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // Field 2 is the process's name in brackets. The name may itself hold spaces and brackets.
    let after_name = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
    let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
    Some(wanted.map(|field| fields.get(field - 3).and_then(|n| n.parse().ok()).unwrap_or(0)))
}

/// The number of threads of all the processes in `tree`. A process that has ended counts as one
/// until it is reaped.
pub(crate) fn count_threads(tree: &[Pid]) -> u64 {
    tree.iter().filter_map(|&pid| stat_fields(pid, [20])).map(|[threads]| threads.max(1)).sum()
}

/// The folder in `/proc` of a thread of `pid` that still runs. Once the main thread has ended, the
/// process's own folder shows no memory and no open file.
pub(super) fn living_thread(pid: Pid) -> Option<PathBuf> {
    let others = std::iter::once_with(|| pids_in(&format!("/proc/{pid}/task"))).flatten();
    let folders = [pid].into_iter().chain(others).map(|id| format!("/proc/{pid}/task/{id}"));
    // Unlike the links beside it, this file can always be read.
    let has_memory = |folder: &PathBuf| {
        fs::read(folder.join("statm")).is_ok_and(|sizes| !sizes.starts_with(b"0 "))
    };
    folders.map(PathBuf::from).find(has_memory)
}

/// The number after `key` in a file such as `/proc/meminfo`, which has a key on each line.
pub(super) fn number_after(key: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_ascii_whitespace().next()?.parse().ok()
}

/// A file of `/proc` or `/sys`, or nothing if it is gone. It may hold names that are not UTF-8.
pub(super) fn text_of(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
