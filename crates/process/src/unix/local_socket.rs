//! A socket in a folder, through which one agon asks another on the same machine.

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

    /// Waits for a connection. A write to it fails after `timeout`.
    pub fn accept(&self, timeout: Duration) -> io::Result<impl Write + use<>> {
        let (stream, _) = self.0.accept()?;
        stream.set_write_timeout(Some(timeout)).map(|()| stream)
    }
}

/// Connects to the socket `name` in `folder`. A read from it fails after `timeout`.
pub fn connect_local(
    folder: &Path,
    name: &str,
    timeout: Duration,
) -> io::Result<impl Read + use<>> {
    if !is_socket(&folder.join(name)) {
        return Err(io::ErrorKind::NotFound.into());
    }
    let stream = open_in(folder, name, |path| UnixStream::connect(path))?;
    stream.set_read_timeout(Some(timeout)).map(|()| stream)
}

fn is_socket(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
}

/// A socket's path may have only about 100 bytes, so a deep folder is named by its descriptor.
fn open_in<T>(folder: &Path, name: &str, open: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match open(&folder.join(name)) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
            let folder = File::open(folder)?;
            open(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()).as_ref())
        }
        opened => opened,
    }
}
