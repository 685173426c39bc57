//! Sets up agon's own process, for running engines or for being a keeper.

use std::{env, ffi::OsString, io, os::unix::net::UnixStream, sync::Arc};

use libc::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{child_setup::reset_signals, platform, stop_signals::stop_on_signals};
use crate::stop_flag::StopFlag;

/// Runs the whole of the program, with what it needs of the system.
pub fn run_main<T>(main: fn() -> T) -> io::Result<T> {
    // A write past the limit on file size (`ulimit -f`) now fails, as it does on a full disk. By
    // default, such a write kills the process.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    Ok(main())
}

/// This program's name and arguments.
pub fn arguments() -> impl Iterator<Item = OsString> {
    env::args_os()
}

/// Readies this process to run engines, and returns the flag that Ctrl-C, SIGTERM and SIGHUP raise.
pub fn prepare_to_run() -> io::Result<StopFlag> {
    let stop = stop_on_signals()?;
    // A run with many games at once needs more descriptors than the usual soft limit of 1,024.
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raise_to = |most: &u64| {
        let current = current.max(Some(maximum.unwrap_or(u64::MAX).min(*most)));
        setrlimit(Resource::Nofile, Rlimit { current, maximum }).is_ok()
    };
    // macOS may refuse more than the second number, whatever its hard limit says.
    let _ = [1 << 16, 10_240].iter().any(raise_to);
    release_large_allocations_when_freed();
    Ok(stop)
}

/// Makes glibc give a large block back to the system as soon as it is freed. By default glibc keeps
/// such blocks, which adds a fifth to a long run's peak memory.
fn release_large_allocations_when_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointer, and locks the allocator while it changes the setting.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
    }
}

/// The name of this machine.
pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// Sets the name that `top` shows for this process. Without that, a process that was started
/// through [`own_program`](crate::own_program) is shown as `exe`.
pub fn name_process(name: &str) {
    let _ = std::fs::write("/proc/self/comm", name);
}

/// Makes this process a keeper. Returns a socket that becomes readable whenever a child ends.
pub(crate) fn become_keeper() -> io::Result<UnixStream> {
    reset_signals();
    // With a name other than `agon`, a keeper survives `pkill -9 agon` and can still kill its
    // engine.
    name_process("keeper");
    platform::adopt_orphans()?;
    // A keeper ignores these signals. It waits for its socket to close, and then kills its engine
    // and exits.
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (child_signals, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
    Ok(child_signals)
}
