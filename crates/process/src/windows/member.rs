//! One process of a job.

use std::{
    env,
    ffi::OsString,
    io,
    os::windows::{
        ffi::OsStringExt,
        io::{AsRawHandle, OwnedHandle},
    },
    path::Path,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::{HANDLE, NTSTATUS, RtlNtStatusToDosError},
    System::{
        JobObjects::IsProcessInJob,
        ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
        Threading::{
            OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SUSPEND_RESUME, PROCESS_SYNCHRONIZE,
            PROCESS_VM_READ, QueryFullProcessImageNameW,
        },
    },
};

use super::calls::{owned, wait_for_any};

// Windows documents no way to pause a whole process. Its own tools use these two.
#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn NtSuspendProcess(process: HANDLE) -> NTSTATUS;
    safe fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Lets a process run that was paused, or that was started so.
pub fn resume(process: &impl AsRawHandle) -> io::Result<()> {
    let status = NtResumeProcess(process.as_raw_handle());
    // SAFETY: the call only converts a number.
    let code = unsafe { RtlNtStatusToDosError(status) };
    if status >= 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code as i32)) }
}

#[derive(Debug)]
pub struct Member {
    pub id: u32,
    handle: OwnedHandle,
}

impl Member {
    /// Returns `None` if the process `id` has ended. Its id may then be another's, outside `job`.
    pub fn open(id: u32, job: HANDLE) -> Option<Self> {
        let access = PROCESS_QUERY_INFORMATION
            | PROCESS_VM_READ
            | PROCESS_SUSPEND_RESUME
            | PROCESS_SYNCHRONIZE;
        let mut is_in_job = 0;
        // SAFETY: the handle is new, and the second call only writes to the variable.
        let handle = unsafe {
            let handle = owned(OpenProcess(access, 0, id)).ok()?;
            IsProcessInJob(handle.as_raw_handle(), job, &mut is_in_job);
            handle
        };
        (is_in_job != 0).then_some(Self { id, handle })
    }

    pub fn pause(&self) {
        NtSuspendProcess(self.handle.as_raw_handle());
    }

    pub fn resume(&self) {
        let _ = resume(&self.handle);
    }

    /// Waits up to `timeout` for the process to end.
    pub fn wait(&self, timeout: Duration) {
        let _ = wait_for_any(&[self.handle.as_raw_handle()], Some(timeout));
    }

    /// The bytes that Windows has promised to this process alone, whether or not it has used them.
    pub fn committed_memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the call writes no more than the size that it is given.
        unsafe { GetProcessMemoryInfo(self.handle.as_raw_handle(), &mut counters, size) };
        counters.PagefileUsage as u64
    }

    /// Whether this process counts for the engine's limits. The one that serves its hidden console
    /// does not. Nor does one that is just starting or ending, and so has no name.
    pub fn is_engines_own(&self) -> bool {
        let mut path = [0; 260];
        let (process, mut length) = (self.handle.as_raw_handle(), path.len() as u32);
        // SAFETY: the call writes no more than the length that it is given.
        let result =
            unsafe { QueryFullProcessImageNameW(process, 0, path.as_mut_ptr(), &mut length) };
        let host =
            Path::new(&env::var_os("SystemRoot").unwrap_or_default()).join(r"System32\conhost.exe");
        result != 0
            && length > 0
            && !OsString::from_wide(&path[..length as usize]).eq_ignore_ascii_case(host)
    }
}
