//! What the habits need of a Unix system.

use std::{fs::File, io, sync::Arc, time::Duration};

use rustix::{
    process::{Signal, getpid, getppid, kill_process},
    time::{ClockId, clock_gettime},
};

use crate::sleep;

/// Acts out `habit` on the engine's turn, if it is one that needs this system.
pub fn misbehave(habit: &str) {
    let signal = |process, signal| kill_process(process, signal).expect("a signal");
    match habit {
        "is-killed" => signal(getpid(), Signal::KILL),
        "stops-itself" => loop {
            signal(getpid(), Signal::STOP);
        },
        "stops-its-keeper" => signal(getppid().expect("a parent"), Signal::STOP),
        "kills-its-keeper" => {
            signal(getppid().expect("a parent"), Signal::KILL);
            sleep();
        }
        #[cfg(target_os = "linux")]
        habit => crate::resources::take(habit),
        #[cfg(not(target_os = "linux"))]
        _ => {}
    }
}

pub fn ignore_requests_to_end() {
    signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::default()).expect("a handler");
}

pub fn become_daemon() {
    rustix::process::setsid().expect("a new session");
}

fn nowhere() -> File {
    File::options().read(true).write(true).open("/dev/null").expect("/dev/null")
}

pub fn close_input() {
    rustix::stdio::dup2_stdin(nowhere()).expect("dup2");
}

pub fn close_output() {
    rustix::stdio::dup2_stdout(nowhere()).expect("dup2");
}

pub fn close_errors() {
    rustix::stdio::dup2_stderr(nowhere()).expect("dup2");
}

/// Writes past the standard library's buffer, which would cut `bytes` at line ends.
pub fn write_at_once(bytes: &[u8]) -> io::Result<()> {
    Ok(rustix::io::write(io::stdout(), bytes).map(drop)?)
}

pub fn processor_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).expect("a time")
}
