//! The machine's processors: which there are, how busy they are, and pinning a thread to some.

use std::{collections::BTreeMap, fs, io};

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The cores that this process may use. Each core is a list of the ids of its hardware threads.
pub fn usable_cores() -> io::Result<Vec<Vec<usize>>> {
    let allowed = sched_getaffinity(None)?;
    let mut cores = BTreeMap::<String, Vec<usize>>::new();
    for thread in (0..CpuSet::MAX_CPU).filter(|&thread| allowed.is_set(thread)) {
        let siblings = format!("/sys/devices/system/cpu/cpu{thread}/topology/thread_siblings_list");
        let core = fs::read_to_string(siblings).unwrap_or_else(|_| thread.to_string());
        cores.entry(core).or_default().push(thread);
    }
    let mut cores = Vec::from_iter(cores.into_values());
    cores.sort();
    Ok(cores)
}

/// Pins the calling thread, and every process that it starts from now on, to these processors.
pub fn pin_thread(processors: &[usize]) -> io::Result<()> {
    let mut set = CpuSet::new();
    processors.iter().for_each(|&processor| set.set(processor));
    Ok(sched_setaffinity(None, &set)?)
}

/// The load average of the last minute, divided by the number of processors.
pub fn load_per_processor() -> Option<f64> {
    let load: f64 = fs::read_to_string("/proc/loadavg").ok()?.split(' ').next()?.parse().ok()?;
    let is_processor = |line: &&str| line.starts_with("cpu") && !line.starts_with("cpu ");
    let processors = fs::read_to_string("/proc/stat").ok()?.lines().filter(is_processor).count();
    (processors > 0).then(|| load / processors as f64)
}
