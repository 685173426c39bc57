//! The processor time of children that have ended.

use std::time::Duration;

/// The processor time of the children that this process has reaped.
pub fn reaped_time() -> Duration {
    // SAFETY: all zeros is a valid `rusage`, which the call only fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    time(usage.ru_utime) + time(usage.ru_stime)
}
