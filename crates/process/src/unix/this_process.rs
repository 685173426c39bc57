//! Sets up agon's own process, for running engines or for being a keeper.

use std::{io, os::unix::net::UnixStream, sync::Arc};

use libc::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{child_setup::reset_signals, platform};
use crate::stop_flag::StopFlag;

/// Readies this process to run engines, and returns the flag that Ctrl-C and SIGTERM raise.
pub fn prepare_to_run() -> io::Result<StopFlag> {
    let stop = StopFlag::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop.0))?;
    }
    // Under `nohup` a hang-up must stay ignored.
    if !is_ignored(SIGHUP) {
        signal_hook::flag::register(SIGHUP, Arc::clone(&stop.0))?;
    }
    // With SIGXFSZ caught, a limit on file size gives an error from `write`, as a full disk does.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    // Many workers need more descriptors than the usual soft limit of 1,024.
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(1 << 16);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: current.max(Some(wanted)), maximum });
    return_large_blocks();
    Ok(stop)
}

/// Makes glibc free large blocks at once. By default it keeps them, which adds a fifth to a long
/// run's peak memory.
fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and locks the allocator while it sets a number.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
    }
}

/// The name of this machine.
pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// Sets the name that `top` shows, which for a program started as [`own_program`](crate::own_program) is `exe`.
pub fn name_process(name: &str) {
    let _ = std::fs::write("/proc/self/comm", name);
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes this process a keeper, and returns a socket that is ready whenever a child has ended.
pub(crate) fn become_keeper() -> io::Result<UnixStream> {
    reset_signals();
    // The name is not `agon`, so that `pkill -9 agon` leaves the keepers to kill the engines.
    name_process("keeper");
    platform::adopt_orphans()?;
    // A keeper ignores these signals. It ends when its socket closes, after it has killed its
    // engine.
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (child_signals, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
    Ok(child_signals)
}
