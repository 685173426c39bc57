//! Turns Ctrl-C and the closing of the window into a request to stop the run, and Ctrl-Break into
//! one to finish its running games.

use std::{
    io,
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use windows_sys::{
    Win32::System::{
        Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler},
        Threading::SetProcessShutdownParameters,
    },
    core::BOOL,
};

use super::calls::check;
use crate::stop_flag::StopFlag;

/// The keys that let the running games end, and then stop the run.
pub const FINISH_KEYS: &str = "Ctrl-Break";
/// The highest rank that a program may take in the order in which a shutdown ends programs.
const FIRST_TO_SHUT_DOWN: u32 = 0x3ff;

static STOP: LazyLock<StopFlag> = LazyLock::new(StopFlag::default);
static FINISHES_ON_BREAK: AtomicBool = AtomicBool::new(false);

/// Readies this process to run engines, and returns the flag that Ctrl-C raises from now on.
pub fn prepare_to_run() -> io::Result<StopFlag> {
    // SAFETY: the handler may run on any thread at any time, and the calls take no other pointer.
    unsafe {
        check(SetConsoleCtrlHandler(Some(handle), 1))?;
        // Otherwise a shutdown could end the engines first, and they would seem to have crashed.
        SetProcessShutdownParameters(FIRST_TO_SHUT_DOWN, 0);
    }
    Ok(STOP.clone())
}

/// From now on, Ctrl-Break asks the run to finish its running games.
pub fn finish_on_quit(_: &StopFlag) -> io::Result<()> {
    FINISHES_ON_BREAK.store(true, Ordering::SeqCst);
    Ok(())
}

extern "system" fn handle(event: u32) -> BOOL {
    match event {
        CTRL_BREAK_EVENT if FINISHES_ON_BREAK.load(Ordering::SeqCst) => STOP.finish(),
        CTRL_BREAK_EVENT | CTRL_C_EVENT => STOP.raise(),
        // The window is closing. Windows ends agon as soon as this returns, or else after five
        // seconds. So this waits while the main thread writes the tables and exits.
        _ => {
            STOP.raise();
            loop {
                thread::park();
            }
        }
    }
    1
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::System::Console::CTRL_CLOSE_EVENT;

    use super::*;

    #[test]
    fn a_break_finishes_the_games_and_a_closing_window_stops_them() {
        let stop = prepare_to_run().unwrap();
        finish_on_quit(&stop).unwrap();
        handle(CTRL_BREAK_EVENT);
        assert!(stop.is_ending() && !stop.is_raised());

        let closing = thread::spawn(|| handle(CTRL_CLOSE_EVENT));
        while !stop.is_raised() && !closing.is_finished() {
            thread::yield_now();
        }
        assert!(stop.is_raised() && !closing.is_finished());
    }
}
