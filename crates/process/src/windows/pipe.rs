//! One end of a named pipe, which is read or written without blocking.
//!
//! Windows cannot wait for a pipe to be ready. It can begin a read or a write, and set an event
//! when that is complete. Its anonymous pipes lack even this, so agon's pipes have names.

use std::{
    fs::File,
    hash::{BuildHasher, RandomState},
    io,
    os::windows::{
        fs::OpenOptionsExt,
        io::{AsRawHandle, OwnedHandle},
    },
    ptr::{self, NonNull},
};

use windows_sys::{
    Win32::{
        Foundation::{
            ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, ERROR_NO_DATA, ERROR_PIPE_CONNECTED,
            GENERIC_READ, GENERIC_WRITE, HANDLE,
        },
        Storage::FileSystem::{
            FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
            FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
        },
        System::{
            IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED},
            Pipes::{
                ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS,
                PIPE_UNLIMITED_INSTANCES,
            },
            Threading::CreateEventW,
        },
    },
    core::BOOL,
};

use super::calls::{check, is_error, owned, wait_for_any, wide};
use crate::transfer::{PIPE_BYTES, Transfer};

/// The number of a pipe, which gives its name.
#[derive(Clone, Copy, Debug)]
pub struct PipeId(pub u64);

impl PipeId {
    pub fn random() -> Self {
        Self(RandomState::new().hash_one(std::process::id()))
    }

    pub fn name(self) -> String {
        format!(r"\\.\pipe\agon-{:016x}", self.0)
    }
}

/// What Windows writes to, or reads from, while an operation is under way.
struct Operation {
    overlapped: OVERLAPPED,
    bytes: [u8; PIPE_BYTES],
}

#[derive(Debug)]
pub struct Pipe {
    handle: OwnedHandle,
    event: OwnedHandle,
    /// This pipe owns it. It is no `Box`, since Windows changes it behind Rust's back.
    operation: NonNull<Operation>,
    is_under_way: bool,
    is_closed: bool,
}

// SAFETY: a pipe owns its operation, which any thread may complete or cancel.
unsafe impl Send for Pipe {}

impl Pipe {
    /// A pipe that agon reads, and its other end.
    pub fn for_reading() -> io::Result<(Self, OwnedHandle)> {
        Self::pair(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES)
    }

    /// A pipe that agon writes, and its other end.
    pub fn for_writing() -> io::Result<(Self, OwnedHandle)> {
        Self::pair(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES)
    }

    /// The other end blocks, as programs expect of their standard streams.
    fn pair(direction: u32, their_access: u32) -> io::Result<(Self, OwnedHandle)> {
        let id = PipeId::random();
        let ours = Self::create(id, direction | FILE_FLAG_FIRST_PIPE_INSTANCE, 1)?;
        Ok((ours, File::options().access_mode(their_access).open(id.name())?.into()))
    }

    /// One more instance of the pipe `id`, to which a reader can connect.
    pub fn listen(id: PipeId) -> io::Result<Self> {
        Self::create(id, PIPE_ACCESS_OUTBOUND, PIPE_UNLIMITED_INSTANCES)
    }

    /// Connects to the pipe `id` as a reader.
    pub fn connect(id: PipeId) -> io::Result<Self> {
        let mut options = File::options();
        // Whoever made the pipe may not act as this user.
        options.read(true).custom_flags(FILE_FLAG_OVERLAPPED).security_qos_flags(0);
        Self::new(options.open(id.name())?.into())
    }

    fn create(id: PipeId, mode: u32, instances: u32) -> io::Result<Self> {
        let (name, size) = (wide(id.name()), PIPE_BYTES as u32);
        let (mode, kind) = (mode | FILE_FLAG_OVERLAPPED, PIPE_REJECT_REMOTE_CLIENTS);
        // SAFETY: the name ends in a NUL, and the handle is new.
        Self::new(unsafe {
            owned(CreateNamedPipeW(
                name.as_ptr(),
                mode,
                kind,
                instances,
                size,
                size,
                0,
                ptr::null(),
            ))
        }?)
    }

    fn new(handle: OwnedHandle) -> io::Result<Self> {
        // SAFETY: the event needs no attributes and no name, and its handle is new.
        let event = unsafe { owned(CreateEventW(ptr::null(), 1, 1, ptr::null())) }?;
        let overlapped = OVERLAPPED { hEvent: event.as_raw_handle(), ..OVERLAPPED::default() };
        let operation = Box::leak(Box::new(Operation { overlapped, bytes: [0; _] })).into();
        Ok(Self { handle, event, operation, is_under_way: false, is_closed: false })
    }

    /// Waits until a reader has connected.
    pub fn accept(&mut self) -> io::Result<()> {
        // SAFETY: `begin` passes this pipe's own handle and operation.
        match self.begin(|pipe, _, overlapped| unsafe { ConnectNamedPipe(pipe, overlapped) }) {
            // The reader came first, and may have left again.
            Err(e) if is_error(&e, ERROR_PIPE_CONNECTED) || is_error(&e, ERROR_NO_DATA) => Ok(()),
            begun => begun.and_then(|()| wait_for_any(&[self.event()], None)).map(|_| {
                self.complete();
            }),
        }
    }

    /// The event that is set when the last read or write is complete.
    pub fn event(&self) -> HANDLE {
        self.event.as_raw_handle()
    }

    /// Whether a read or a write has found the other end closed.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Begins a read, unless one is under way. Then the event says when there is input.
    pub fn begin_read(&mut self) {
        if !self.is_under_way && !self.is_closed {
            // SAFETY: the buffer has this size, and lasts until the operation is complete.
            let begun = self.begin(|pipe, bytes, overlapped| unsafe {
                ReadFile(pipe, bytes, PIPE_BYTES as u32, ptr::null_mut(), overlapped)
            });
            self.is_closed = begun.is_err();
        }
    }

    pub fn read(&mut self) -> Transfer<&[u8]> {
        self.begin_read();
        match self.complete() {
            // A program can write nothing, and that is not the end of its output.
            Transfer::Moved(0) | Transfer::NotYet => Transfer::NotYet,
            Transfer::Moved(length) => {
                // SAFETY: no operation is under way, and none can begin while this is borrowed.
                let operation = unsafe { self.operation.as_ref() };
                Transfer::Moved(&operation.bytes[..length])
            }
            Transfer::Closed => Transfer::Closed,
        }
    }

    /// Writes the start of `bytes`. After [`Transfer::NotYet`] that write goes on, so the next call
    /// must pass the same bytes, perhaps with more after them.
    pub fn write(&mut self, bytes: &[u8]) -> Transfer<usize> {
        if !self.is_under_way && !self.is_closed {
            let length = bytes.len().min(PIPE_BYTES);
            // SAFETY: the buffer has room, no operation uses it, and it lasts until this one ends.
            let begun = self.begin(|pipe, buffer, overlapped| unsafe {
                buffer.copy_from_nonoverlapping(bytes.as_ptr(), length);
                WriteFile(pipe, buffer, length as u32, ptr::null_mut(), overlapped)
            });
            self.is_closed = begun.is_err();
        }
        self.complete()
    }

    fn overlapped(&self) -> *mut OVERLAPPED {
        // SAFETY: the operation lives as long as this pipe, and no reference is made.
        unsafe { &raw mut (*self.operation.as_ptr()).overlapped }
    }

    fn begin(
        &mut self,
        call: impl FnOnce(HANDLE, *mut u8, *mut OVERLAPPED) -> BOOL,
    ) -> io::Result<()> {
        // SAFETY: the operation lives as long as this pipe, and no reference is made.
        let bytes = unsafe { &raw mut (*self.operation.as_ptr()).bytes };
        match check(call(self.handle.as_raw_handle(), bytes.cast(), self.overlapped())) {
            Err(error) if !is_error(&error, ERROR_IO_PENDING) => return Err(error),
            _ => self.is_under_way = true,
        }
        Ok(())
    }

    /// How the operation that is under way has gone so far.
    fn complete(&mut self) -> Transfer<usize> {
        if self.is_closed {
            return Transfer::Closed;
        }
        let (pipe, mut length) = (self.handle.as_raw_handle(), 0);
        // SAFETY: the operation was begun on this handle.
        match check(unsafe { GetOverlappedResult(pipe, self.overlapped(), &mut length, 0) }) {
            Err(error) if is_error(&error, ERROR_IO_INCOMPLETE) => return Transfer::NotYet,
            result => (self.is_under_way, self.is_closed) = (false, result.is_err()),
        }
        if self.is_closed { Transfer::Closed } else { Transfer::Moved(length as usize) }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let pipe = self.handle.as_raw_handle();
        // SAFETY: the operation came from a `Box`, and is freed only once Windows has let go of it.
        unsafe {
            if self.is_under_way {
                CancelIoEx(pipe, self.overlapped());
                GetOverlappedResult(pipe, self.overlapped(), &mut 0, 1);
            }
            drop(Box::from_raw(self.operation.as_ptr()));
        }
    }
}
