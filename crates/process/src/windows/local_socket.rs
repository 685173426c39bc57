//! A named pipe through which one agon process sends data to another on the same machine. A file in
//! a folder holds the pipe's number.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    mem,
    os::windows::fs::OpenOptionsExt,
    path::Path,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::ERROR_PIPE_BUSY, Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE,
    System::Pipes::WaitNamedPipeW,
};

use super::{
    calls::{is_error, wait_for_any, wide},
    pipe::{Pipe, PipeId},
};
use crate::transfer::Transfer;

/// The listening end of a local socket.
#[derive(Debug)]
pub struct LocalListener {
    id: PipeId,
    /// The instance of the pipe that the next reader gets.
    next: Mutex<Pipe>,
    /// Windows deletes this file when agon ends, even if agon is killed.
    _file: File,
}

impl LocalListener {
    /// Makes the socket `name` in `folder`, in place of any socket that is there already.
    pub fn bind(folder: &Path, name: &str) -> io::Result<Self> {
        let id = PipeId::random();
        let next = Pipe::listen(id)?.into();
        let mut options = File::options();
        options.write(true).create(true).truncate(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        let mut file = options.open(folder.join(name))?;
        write!(file, "{}", id.0).map(|()| Self { id, next, _file: file })
    }

    /// Waits for a connection. A write to that connection fails if it blocks for `timeout`.
    pub fn accept(&self, timeout: Duration) -> io::Result<impl Write + use<>> {
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let accepted = next.accept();
        let pipe = mem::replace(&mut *next, Pipe::listen(self.id)?);
        accepted.map(|()| Connection { pipe, timeout, unread: <_>::default() })
    }
}

/// Connects to the socket `name` in `folder`. A read from it fails if it blocks for `timeout`.
pub fn connect_local(
    folder: &Path,
    name: &str,
    timeout: Duration,
) -> io::Result<impl Read + use<>> {
    let number = fs::read_to_string(folder.join(name))?.parse();
    let id = PipeId(number.map_err(|_| io::ErrorKind::NotFound)?);
    let pipe = match Pipe::connect(id) {
        // Another reader has just taken the free instance.
        Err(error) if is_error(&error, ERROR_PIPE_BUSY) => {
            // SAFETY: the name ends in a NUL.
            unsafe { WaitNamedPipeW(wide(id.name()).as_ptr(), timeout.as_millis() as u32) };
            Pipe::connect(id)
        }
        connected => connected,
    };
    pipe.map(|pipe| Connection { pipe, timeout, unread: <_>::default() })
}

struct Connection {
    pipe: Pipe,
    timeout: Duration,
    unread: io::Cursor<Vec<u8>>,
}

impl Connection {
    fn wait(&self) -> io::Result<()> {
        let is_complete = wait_for_any(&[self.pipe.event()], Some(self.timeout))?;
        if is_complete { Ok(()) } else { Err(io::ErrorKind::TimedOut.into()) }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            match self.pipe.read() {
                Transfer::Moved(bytes) => self.unread = io::Cursor::new(bytes.into()),
                Transfer::NotYet => self.wait()?,
                Transfer::Closed => break,
            }
        }
        self.unread.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.pipe.write(bytes) {
                Transfer::Moved(length) => return Ok(length),
                Transfer::NotYet => self.wait()?,
                Transfer::Closed => return Err(io::ErrorKind::BrokenPipe.into()),
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
