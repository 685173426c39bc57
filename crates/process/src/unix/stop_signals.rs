//! Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop the run, and SIGQUIT (Ctrl-\) into one
//! to finish its running games.

use std::{io, sync::Arc};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::stop_flag::StopFlag;

/// The keys that let the running games end, and then stop the run.
pub const FINISH_KEYS: &str = "Ctrl-\\";

/// Returns a flag that these signals raise from now on, instead of killing this process.
pub fn stop_on_signals() -> io::Result<StopFlag> {
    let stop = StopFlag::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop.at_once))?;
    }
    // `nohup` starts agon with SIGHUP ignored, and a handler would undo that.
    if !is_ignored(SIGHUP) {
        signal_hook::flag::register(SIGHUP, Arc::clone(&stop.at_once))?;
    }
    Ok(stop)
}

/// From now on, SIGQUIT asks the run of `stop` to finish its running games.
pub fn finish_on_quit(stop: &StopFlag) -> io::Result<()> {
    signal_hook::flag::register(SIGQUIT, Arc::clone(&stop.after_running_games)).map(drop)
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
