//! Sets up agon's own process.

use std::{env, ffi::OsString, io, panic, path::PathBuf, thread};

use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};

/// The stack of the main thread on Linux and macOS. Windows gives it 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// Runs the whole of the program, with what it needs of the system.
pub fn run_main<T: Send + 'static>(main: fn() -> T) -> io::Result<T> {
    // Engines inherit this. Without it, one that lacks a DLL opens a window and waits for a click.
    // SAFETY: the call takes no pointer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };
    let main = thread::Builder::new().name("main".into()).stack_size(STACK_BYTES).spawn(main)?;
    Ok(main.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
}

/// This program's name and arguments. A pattern such as `*.pgn` is replaced by the files that fit,
/// since Windows's shells leave that to the program.
pub fn arguments() -> impl Iterator<Item = OsString> {
    wild::args_os()
}

/// A path that starts this program.
pub fn own_program() -> io::Result<PathBuf> {
    env::current_exe()
}

/// Does nothing, since Windows names a process by its file.
pub fn name_process(_: &str) {}
