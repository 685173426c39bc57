//! Reads the processor time of one process.

use std::time::Duration;

use rustix::process::Pid;

use super::process_tree::stat_fields;

/// The processor time of the children that a process has reaped.
pub(crate) fn children_time(pid: Pid) -> Duration {
    let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
    // Fields 16 and 17 are their user and system time, in ticks.
    tick.mul_f64(stat_fields(pid, [16, 17]).map_or(0, |[user, system]| user + system) as f64)
}

/// The processor time of one process without its children. It is read from the process's CPU clock,
/// which is far more precise than the ticks in `/proc`.
pub(crate) fn own_time(pid: Pid) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both calls only write to the variables that they are given.
    let is_known = unsafe {
        libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
