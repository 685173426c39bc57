//! Turns what Windows's functions return into Rust's results and handles.

use std::{
    ffi::OsStr,
    io,
    os::windows::{
        ffi::OsStrExt,
        io::{FromRawHandle, OwnedHandle},
    },
    time::Duration,
};

use windows_sys::{
    Win32::{
        Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_FAILED, WAIT_TIMEOUT},
        System::Threading::{INFINITE, WaitForMultipleObjects},
    },
    core::BOOL,
};

/// The result of a function that returns zero when it fails.
pub fn check(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The result of a function that returns a new handle.
///
/// # Safety
///
/// Nothing else may own `handle`.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and the caller hands it over.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Whether `error` is the Windows error `code`.
pub fn is_error(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}

/// `text` in UTF-16, with a NUL at its end.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Waits for one of `handles`, and returns false if `timeout` passes first. The timeout is only as
/// fine as the system's tick, which is usually 15.6 ms.
pub fn wait_for_any(handles: &[HANDLE], timeout: Option<Duration>) -> io::Result<bool> {
    let millis = timeout.map_or(INFINITE, |it| it.as_millis().try_into().unwrap_or(INFINITE));
    // SAFETY: the count is that of the slice. A handle that is not open only gives an error.
    match unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, millis) } {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        result => Ok(result != WAIT_TIMEOUT),
    }
}
