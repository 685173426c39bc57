//! What the habits need of Windows.

#![allow(unsafe_code, reason = "the standard library cannot close a standard stream, or crash")]

use std::{
    env,
    fs::File,
    io::{self, Write},
    os::windows::io::{AsHandle, IntoRawHandle},
    process, ptr, thread,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::{CloseHandle, FILETIME},
    System::{
        Console::{
            AttachConsole, CTRL_C_EVENT, FreeConsole, GenerateConsoleCtrlEvent, GetStdHandle,
            STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler,
            SetStdHandle,
        },
        Diagnostics::ToolHelp::{
            CreateToolhelp32Snapshot, PROCESSENTRY32W, Process32FirstW, Process32NextW,
            TH32CS_SNAPPROCESS,
        },
        Threading::{GetCurrentProcess, GetProcessTimes},
    },
};

/// Acts out `habit` on the engine's turn, if it is one that needs this system.
pub fn misbehave(habit: &str) {
    if habit == "is-killed" {
        // SAFETY: nothing is mapped at this address, so the write ends the process.
        unsafe { ptr::dangling_mut::<u8>().write_volatile(0) };
    }
}

pub fn ignore_requests_to_end() {
    // SAFETY: no handler is given.
    unsafe { SetConsoleCtrlHandler(None, 1) };
}

pub fn become_daemon() {
    // SAFETY: the call takes nothing.
    unsafe { FreeConsole() };
}

fn has_child() -> bool {
    let mut entry =
        PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..<_>::default() };
    // SAFETY: the calls fill in `entry`, whose size it holds, and the list is closed once.
    unsafe {
        let processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
        let mut has_entry = Process32FirstW(processes, &mut entry) != 0;
        while has_entry && entry.th32ParentProcessID != process::id() {
            has_entry = Process32NextW(processes, &mut entry) != 0;
        }
        CloseHandle(processes);
        has_entry
    }
}

fn close(stream: u32) {
    let nowhere = File::options().read(true).write(true).open("NUL").expect("NUL");
    // Under Wine, the host of the console has inherited the streams, and holds them until it ends.
    become_daemon();
    while has_child() {
        thread::sleep(Duration::from_millis(2));
    }
    // SAFETY: the standard library asks for a stream's handle anew each time that it uses one.
    unsafe {
        CloseHandle(GetStdHandle(stream));
        SetStdHandle(stream, nowhere.into_raw_handle());
    }
}

pub fn close_input() {
    close(STD_INPUT_HANDLE);
}

pub fn close_output() {
    close(STD_OUTPUT_HANDLE);
}

pub fn close_errors() {
    close(STD_ERROR_HANDLE);
}

/// Writes past the standard library's buffer, which would cut `bytes` at line ends.
pub fn write_at_once(bytes: &[u8]) -> io::Result<()> {
    File::from(io::stdout().as_handle().try_clone_to_owned()?).write_all(bytes)
}

pub fn processor_time() -> Duration {
    let mut times = [FILETIME::default(); 4];
    let [began, ended, kernel, user] = &mut times;
    // SAFETY: the call only writes to the four variables.
    unsafe { GetProcessTimes(GetCurrentProcess(), began, ended, kernel, user) };
    Duration::from_nanos(100 * (u64::from(kernel.dwLowDateTime) + u64::from(user.dwLowDateTime)))
}

/// Presses Ctrl-C in the console of the process whose id is the next argument. A test cannot do
/// that itself, since it would have to leave its own console.
pub fn press_ctrl_c() -> ! {
    let id = env::args().nth(2).and_then(|id| id.parse().ok()).expect("an id");
    // SAFETY: the calls take no pointer, and no handler is given.
    let is_pressed = unsafe {
        FreeConsole();
        AttachConsole(id) != 0
            && SetConsoleCtrlHandler(None, 1) != 0
            && GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) != 0
    };
    process::exit(i32::from(!is_pressed))
}
