//! A Unix socket in a folder, through which one agon process sends data to another on the same
//! machine.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    os::{
        fd::AsRawFd,
        unix::{
            fs::FileTypeExt,
            net::{UnixListener, UnixStream},
        },
    },
    path::Path,
    time::Duration,
};

/// The listening end of a local socket.
#[derive(Debug)]
pub struct LocalListener(UnixListener);

impl LocalListener {
    /// Makes the socket `name` in `folder`, in place of any socket that is there already.
    pub fn bind(folder: &Path, name: &str) -> io::Result<Self> {
        if is_socket(&folder.join(name)) {
            fs::remove_file(folder.join(name))?;
        }
        open_in(folder, name, |path| UnixListener::bind(path)).map(Self)
    }

    /// Waits for a connection. A write to that connection fails if it blocks for `timeout`.
    pub fn accept(&self, timeout: Duration) -> io::Result<impl Write + use<>> {
        let (stream, _) = self.0.accept()?;
        stream.set_write_timeout(Some(timeout)).map(|()| stream)
    }
}

/// Connects to the socket `name` in `folder`. A read from it fails if it blocks for `timeout`.
pub fn connect_local(
    folder: &Path,
    name: &str,
    timeout: Duration,
) -> io::Result<impl Read + use<>> {
    if !is_socket(&folder.join(name)) {
        return Err(io::ErrorKind::NotFound.into());
    }
    let stream = open_in(folder, name, |path| UnixStream::connect(path))?;
    // macOS refuses this once the other end has closed, and then no read can block.
    let _ = stream.set_read_timeout(Some(timeout));
    Ok(stream)
}

fn is_socket(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
}

/// Calls `open` with the path of the socket `name` in `folder`. Such a path is limited to about 100
/// bytes. If it is too long, the folder is opened, and reached by a short path in `/proc/self/fd`.
fn open_in<T>(folder: &Path, name: &str, open: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match open(&folder.join(name)) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
            let folder = File::open(folder)?;
            open(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()).as_ref())
        }
        opened => opened,
    }
}
