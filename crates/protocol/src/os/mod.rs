//! All that depends on the operating system, and all `unsafe` code.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod cores;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;

use std::{
    io,
    os::unix::{net::UnixStream, process::CommandExt},
    process::Command,
    sync::Arc,
    time::Duration,
};

use libc::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use rustix::{
    event::{PollFd, Timespec},
    io::Errno,
    process::{Resource, Rlimit, getrlimit, setrlimit},
};

#[cfg(not(target_os = "linux"))]
pub use self::elsewhere::*;
#[cfg(target_os = "linux")]
pub use self::{cores::*, landlock::*, linux::*};
use crate::Stop;

/// Readies this process to run engines, and returns the flag that Ctrl-C and SIGTERM raise.
pub fn prepare_to_run() -> io::Result<Stop> {
    let stop = Stop::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop.0))?;
    }
    // Under `nohup` a hang-up must stay ignored.
    if !is_ignored(SIGHUP) {
        signal_hook::flag::register(SIGHUP, Arc::clone(&stop.0))?;
    }
    // A limit on file size is then an error from `write`, like a full disk.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    // Many workers need more descriptors than the usual soft limit of 1,024.
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(1 << 16);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: current.max(Some(wanted)), maximum });
    return_large_blocks();
    Ok(stop)
}

/// Left alone, glibc keeps freed blocks of up to 32 MiB, which adds a fifth to a long run's peak.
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

/// Sets the name that `top` shows, which for a program started as [`own_program`] is `exe`.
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

/// Whether any of `descriptors` is ready. A signal ends the wait early.
pub(crate) fn poll(descriptors: &mut [PollFd], timeout: Option<Duration>) -> io::Result<bool> {
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match rustix::event::poll(descriptors, timeout.as_ref()) {
        Ok(ready) => Ok(ready > 0),
        Err(Errno::INTR) => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// Makes this process a keeper, and returns a socket that is ready whenever a child has ended.
pub(crate) fn become_keeper() -> io::Result<UnixStream> {
    reset_signals();
    // Not `agon`, or `pkill -9 agon` would leave nobody to clean up.
    name_process("keeper");
    adopt_orphans()?;
    // A keeper ends with its lifeline, and not before it has cleaned up.
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (child_signals, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
    Ok(child_signals)
}

/// Gives a process its own session, default signal handling, and descriptors 0 to 2 alone.
pub(crate) fn isolate(command: &mut Command) {
    let isolate = || {
        rustix::process::setsid()?;
        reset_signals();
        close_other_descriptors_on_exec();
        die_with_parent()
    };
    // SAFETY: the closure makes only system calls, and a keeper has one thread, so the forked
    // child inherits no lock that is held.
    unsafe { command.pre_exec(isolate) };
}

/// Unblocks every signal, and gives all but SIGPIPE, which `Command` sees to, its default action.
fn reset_signals() {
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
    if !mark_all_descriptors_at_once() {
        for descriptor in 3..getrlimit(Resource::Nofile).current.unwrap_or(1024).min(1 << 16) {
            // SAFETY: this sets a flag on a descriptor, and fails harmlessly if there is none.
            unsafe { libc::fcntl(descriptor as i32, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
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
