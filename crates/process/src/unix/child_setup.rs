//! Makes sure that an engine inherits no session, signal handling or open file from agon.

use std::{os::unix::process::CommandExt, process::Command};

use rustix::process::{Resource, getrlimit};

use super::platform;

/// Makes `command` start in a session of its own, with default signal handling and no open file but
/// its standard streams. On Linux, the process is also killed if its parent ends.
pub(crate) fn isolate(command: &mut Command) {
    let isolate = || {
        rustix::process::setsid()?;
        reset_signals();
        close_other_descriptors_on_exec();
        platform::die_with_parent()
    };
    // SAFETY: the closure makes only system calls, and a keeper has one thread, so the forked
    // child inherits no lock that is held.
    unsafe { command.pre_exec(isolate) };
}

/// Unblocks every signal, and restores its default action. SIGPIPE is left to `Command`, which
/// resets it.
pub fn reset_signals() {
    // SAFETY: the set is initialised before it is used, and no handler is installed. Numbers that
    // are not signals, or cannot be changed, only make `signal` return an error.
    unsafe {
        let mut none: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
        for signal in (1..=64).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

fn close_other_descriptors_on_exec() {
    if !platform::set_close_on_exec_at_once() {
        for descriptor in 3..getrlimit(Resource::Nofile).current.unwrap_or(1024).min(1 << 16) {
            // SAFETY: this sets a flag on a descriptor, and fails harmlessly if there is none.
            unsafe { libc::fcntl(descriptor as i32, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
}
