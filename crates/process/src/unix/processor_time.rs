//! Measures the processor time of a process tree.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use rustix::process::Pid;

use super::platform::{children_time, own_time};

/// The processor time of every process that has been a descendant of this one.
///
/// The kernel forgets the time of a child that nobody waits for, so the time of each living process
/// is also noted here at each measurement.
#[derive(Default)]
pub(crate) struct ProcessorTime {
    living: HashMap<Pid, Duration>,
    /// The sum of the last notes of the processes that have ended.
    noted: Duration,
}

impl ProcessorTime {
    /// The total so far, given that `tree` is every living descendant.
    pub fn measure(&mut self, tree: &[Pid]) -> Duration {
        // Parents come first in `tree`, so a child that is reaped meanwhile is not counted twice.
        let reported = tree.iter().map(|&pid| children_time(pid)).sum::<Duration>() + reaped_time();

        // A busy tree can hide a living process from one search, so the known ones are asked too.
        for pid in HashSet::<Pid>::from_iter(self.living.keys().chain(tree).copied()) {
            let (now, before) = (own_time(pid), self.living.remove(&pid).unwrap_or_default());
            // A time that has fallen is that of a new process with the same id.
            if now.is_none_or(|now| now < before) {
                self.noted += before;
            }
            self.living.extend(now.map(|now| (pid, now)));
        }
        self.living.values().sum::<Duration>() + reported.max(self.noted)
    }
}

/// The processor time of the children that this process has reaped.
fn reaped_time() -> Duration {
    // SAFETY: all zeros is a valid `rusage`, which the call only fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    time(usage.ru_utime) + time(usage.ru_stime)
}
