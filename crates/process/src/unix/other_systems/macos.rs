//! Finds and measures the processes of a tree on macOS.

use std::{
    collections::BTreeMap,
    ffi::{c_int, c_void},
    fs, mem, ptr,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use rustix::process::{Pid, getpid};

/// Whether the memory and processor time of a process tree can be measured here.
pub const MEASURES_TREES: bool = true;

/// The most processes that one list holds. A user may have fewer than this.
const MOST_LISTED: usize = 1 << 14;

unsafe extern "C" {
    /// Fills in the numerator and denominator of the nanoseconds in a tick of processor time.
    safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> c_int;
}

/// The descendants of this process, with parents first. The search ends once it has found more than
/// `enough`, since a tree that forks without end would keep it going.
///
/// macOS gives an orphan to its first process, and not to the keeper. So an orphan is found by its
/// process group, or because an earlier search saw it.
pub(crate) fn descendants(enough: usize) -> Vec<Pid> {
    /// Each known descendant, and when it began. That tells it from a later process with its id.
    static KNOWN: Mutex<BTreeMap<i32, u64>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let began = |id: i32| Some(usage(Pid::from_raw(id)?)?.ri_proc_start_abstime);
    known.retain(|&id, time| began(id) == Some(*time));

    let mut unsearched = Vec::from_iter(known.keys().copied());
    let mut found = related(libc::proc_listchildpids, getpid().as_raw_pid());
    loop {
        for id in found {
            if let Some(time) = began(id)
                && known.insert(id, time).is_none()
            {
                unsearched.push(id);
            }
        }
        let Some(id) = unsearched.pop().filter(|_| known.len() <= enough) else { break };
        found =
            [libc::proc_listchildpids, libc::proc_listpgrppids].map(|it| related(it, id)).concat();
    }
    let mut tree = Vec::from_iter(known.iter());
    tree.sort_by_key(|&(_, began)| began);
    tree.into_iter().filter_map(|(&id, _)| Pid::from_raw(id)).collect()
}

/// The processes that `list` names for `id`: its children, or the group that it leads.
fn related(list: unsafe extern "C" fn(i32, *mut c_void, c_int) -> c_int, id: i32) -> Vec<i32> {
    let mut ids = vec![0; MOST_LISTED];
    // SAFETY: the call writes no more than the size that it is given.
    unsafe { list(id, ids.as_mut_ptr().cast(), size_of_val(&ids[..]) as c_int) };
    ids.into_iter().take_while(|&id| id > 0).collect()
}

fn usage(pid: Pid) -> Option<libc::rusage_info_v2> {
    // SAFETY: all zeros is a valid value, and the call fills in the version that it is asked for.
    unsafe {
        let mut usage: libc::rusage_info_v2 = mem::zeroed();
        let into = ptr::from_mut(&mut usage).cast();
        (libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V2, into) == 0).then_some(usage)
    }
}

/// The number of threads of all the processes in `tree`. A process that has ended counts as one
/// until it is reaped.
pub(crate) fn count_threads(tree: &[Pid]) -> u64 {
    // SAFETY: all zeros is a valid value, and the call writes no more than the size that it is
    // given.
    let threads = |pid: &Pid| unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let (into, size) = (ptr::from_mut(&mut task).cast(), size_of_val(&task) as c_int);
        libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, into, size);
        task.pti_threadnum.max(1) as u64
    };
    tree.iter().map(threads).sum()
}

/// The memory of `tree` in bytes, if that is more than `limit`. That is its footprint, as Activity
/// Monitor shows it. Unlike resident memory, it includes what macOS has compressed.
pub(crate) fn memory_over(limit: u64, tree: &[Pid], _shared: u64) -> Option<u64> {
    let footprints = tree.iter().filter_map(|&pid| usage(pid)).map(|it| it.ri_phys_footprint);
    Some(footprints.sum()).filter(|&used| used > limit)
}

/// The processor time of one process without its children.
pub(crate) fn own_time(pid: Pid) -> Option<Duration> {
    usage(pid).map(|it| duration_of(it.ri_user_time + it.ri_system_time))
}

/// The processor time of the children that a process has reaped.
pub(crate) fn children_time(pid: Pid) -> Duration {
    duration_of(usage(pid).map_or(0, |it| it.ri_child_user_time + it.ri_child_system_time))
}

/// A tick is a nanosecond on Intel's processors, and about 42 on Apple's.
fn duration_of(ticks: u64) -> Duration {
    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    Duration::from_nanos(ticks) * ratio[0] / ratio[1]
}

/// Closes all but the standard streams, before this process has opened anything.
///
/// macOS makes a pipe and marks it close-on-exec in two steps. A keeper that another thread starts
/// between them inherits the pipe, and would hold another engine's streams open.
pub(crate) fn close_inherited_descriptors() {
    let names = fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|it| it.file_name());
    let all = Vec::<c_int>::from_iter(names.filter_map(|name| name.to_str()?.parse().ok()));
    for descriptor in all.into_iter().filter(|&it| it > 2) {
        // SAFETY: nothing in this process owns the descriptor. That of the list is closed already.
        unsafe { libc::close(descriptor) };
    }
}
