//! How the tests start, signal and find processes on Windows.

#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::{
    collections::BTreeMap,
    fs,
    os::windows::{
        io::{AsRawHandle, FromRawHandle, OwnedHandle},
        process::CommandExt,
    },
    path::{self, Path, PathBuf},
    process::{Child, Command},
    ptr,
    sync::Mutex,
    time::Duration,
};

use tempfile::TempDir;
use windows_sys::Win32::{
    Foundation::{CloseHandle, HANDLE},
    System::{
        Console::SetConsoleCtrlHandler,
        Diagnostics::ToolHelp::{
            CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
        },
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JobObjectBasicProcessIdList,
            QueryInformationJobObject,
        },
        Threading::{
            CREATE_NO_WINDOW, CREATE_SUSPENDED, OpenThread, ResumeThread, SuspendThread,
            THREAD_SUSPEND_RESUME,
        },
    },
};

use super::{AGON, MARK, rogue_program};

/// Wine keeps a descriptor for each read of a journal, for as long as that is locked.
pub const POLL_INTERVAL: Duration = Duration::from_millis(25);
pub const STOP_SIGNALS: &[Signal] = &[Signal::INT];
pub const SCRIPT_ENDING: &str = ".bat";

/// For each test's folder, a job that lists its processes. It has no limits, and ends nothing.
static JOBS: Mutex<BTreeMap<PathBuf, OwnedHandle>> = Mutex::new(BTreeMap::new());

#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn NtResumeProcess(process: HANDLE) -> i32;
}

/// The signals that Windows has something like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::upper_case_acronyms, reason = "these are their names on Unix")]
pub enum Signal {
    INT,
    KILL,
}

/// Under Wine, the paths that Cargo gives have no drive letter, so this is on the same drive.
pub fn scratch_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn write_script(path: &Path, line: &str) {
    let line = line.trim_start_matches("exec ").replace('\'', "\"");
    let line = line.replace(AGON, &path::absolute(AGON).unwrap().to_string_lossy());
    fs::write(path, format!("@echo off\r\n{line}\r\n")).unwrap();
}

/// The process gets a console of its own, in which Ctrl-C can be pressed.
pub fn spawn(command: &mut Command) -> Child {
    // A child would inherit that Ctrl-C is ignored, as it is under some test runners.
    // SAFETY: no handler is given.
    unsafe { SetConsoleCtrlHandler(None, 0) };
    let child = command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn().unwrap();
    if let Some((_, Some(folder))) = command.get_envs().find(|(name, _)| *name == MARK) {
        // SAFETY: the job needs no attributes and no name, and its handle is new.
        let new =
            || unsafe { OwnedHandle::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = JOBS.lock().unwrap().entry(folder.into()).or_insert_with(new).as_raw_handle();
        // SAFETY: both handles are open.
        assert_ne!(unsafe { AssignProcessToJobObject(job, child.as_raw_handle()) }, 0);
    }
    assert_eq!(NtResumeProcess(child.as_raw_handle()), 0);
    child
}

pub fn signal(child: &mut Child, signal: Signal) {
    match signal {
        Signal::KILL => child.kill().unwrap(),
        Signal::INT => {
            let mut helper = Command::new(rogue_program());
            let helper = helper.args(["presses-ctrl-c", &child.id().to_string()]);
            assert!(helper.status().unwrap().success());
        }
    }
}

pub fn processes(folder: &Path) -> Vec<u32> {
    let Some(job) = JOBS.lock().unwrap().get(folder).map(AsRawHandle::as_raw_handle) else {
        return Vec::new();
    };
    // The first word holds two counts, and the ids follow.
    let mut words = [0u64; 1024];
    let (list, size) = (words.as_mut_ptr().cast(), size_of_val(&words) as u32);
    // SAFETY: the call writes no more than the size that it is given.
    let result = unsafe {
        QueryInformationJobObject(job, JobObjectBasicProcessIdList, list, size, ptr::null_mut())
    };
    assert_ne!(result, 0);
    words[1..].iter().take_while(|&&id| id != 0).map(|&id| id as u32).collect()
}

/// Whether a thread of the process `id` is paused.
pub fn is_paused(id: u32) -> bool {
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..<_>::default() };
    let mut is_paused = false;
    // SAFETY: the calls fill in `entry`, whose size it holds, and each handle is closed once.
    unsafe {
        let threads = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
        let mut has_entry = Thread32First(threads, &mut entry);
        while has_entry != 0 {
            if entry.th32OwnerProcessID == id {
                let thread = OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID);
                // This returns how often the thread was paused before.
                is_paused |= SuspendThread(thread) as i32 > 0;
                ResumeThread(thread);
                CloseHandle(thread);
            }
            has_entry = Thread32Next(threads, &mut entry);
        }
        CloseHandle(threads);
    }
    is_paused
}
