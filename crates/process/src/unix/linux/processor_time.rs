//! Measures the processor time of a process tree.

use std::time::Duration;

use rustix::process::Pid;

use super::process_tree::stat_fields;
use crate::unix::reaped_time::reaped_time;

/// The total processor time of the processes in `tree`, the children that they have reaped, and the
/// children that this process has reaped.
pub(crate) fn processor_time(tree: &[Pid]) -> Duration {
    let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
    // Fields 16 and 17 are the user and system time of the reaped children, in ticks.
    let reaped = |pid| stat_fields(pid, [16, 17]).map_or(0, |[user, system]| user + system);
    let living = tree.iter().map(|&pid| own_time(pid) + tick.mul_f64(reaped(pid) as f64));
    living.sum::<Duration>() + reaped_time()
}

/// The processor time of one process without its children. It is read from the process's CPU clock,
/// which is far more precise than the ticks in `/proc`.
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
