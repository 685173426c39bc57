//! Measures the processor time of a process tree.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use rustix::process::Pid;

use super::process_tree::stat_fields;
use crate::unix::reaped_time::reaped_time;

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
        let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
        // Fields 16 and 17 are the user and system time of the reaped children, in ticks. Parents
        // come first in `tree`, so a child that is reaped meanwhile is not counted twice.
        let reaped = |&pid| stat_fields(pid, [16, 17]).map_or(0, |[user, system]| user + system);
        let reported = tick.mul_f64(tree.iter().map(reaped).sum::<u64>() as f64) + reaped_time();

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

/// The processor time of one process without its children. It is read from the process's CPU clock,
/// which is far more precise than the ticks in `/proc`.
fn own_time(pid: Pid) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both calls only write to the variables that they are given.
    let is_known = unsafe {
        libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
