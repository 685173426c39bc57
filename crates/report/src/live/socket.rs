//! Lets another process ask a run's feed: it connects to `live.sock`, and reads to the end.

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
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use super::feed::{Feed, Running};

const NAME: &str = "live.sock";
const PATIENCE: Duration = Duration::from_secs(1);
const LONGEST_ANSWER: u64 = 64 << 20;

/// The socket in an event's folder. Dropping this removes it.
pub struct Socket(PathBuf);

impl Socket {
    /// Answers for `feed`, on a thread that sleeps until it is asked. The caller holds the folder's
    /// lock, so a socket that is there already was left by a run that was killed.
    pub fn open(folder: &Path, feed: Arc<Feed>) -> io::Result<Self> {
        let path = folder.join(NAME);
        if is_socket(&path) {
            fs::remove_file(&path)?;
        }
        let listener = reach(folder, |path| UnixListener::bind(path))?;
        let socket = Self(path);
        let answer = move |mut stream: UnixStream| {
            stream.set_write_timeout(Some(PATIENCE))?;
            stream.write_all(&serde_json::to_vec(&feed.games())?)
        };
        thread::Builder::new().spawn(move || {
            for stream in listener.incoming() {
                let _ = stream.inspect_err(|_| thread::sleep(PATIENCE)).and_then(&answer);
            }
        })?;
        Ok(socket)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// The games of the run that is playing in `folder`, if one is and it answers.
pub(super) fn ask(folder: &Path) -> Option<Vec<Running>> {
    is_socket(&folder.join(NAME)).then_some(())?;
    let stream = reach(folder, |path| UnixStream::connect(path)).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let mut answer = Vec::new();
    stream.take(LONGEST_ANSWER).read_to_end(&mut answer).ok()?;
    serde_json::from_slice(&answer).ok()
}

fn is_socket(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|file| file.file_type().is_socket())
}

/// A socket's path may have only about 100 bytes, so a deep folder goes by its descriptor.
fn reach<T>(folder: &Path, open: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match open(&folder.join(NAME)) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
            let folder = File::open(folder)?;
            open(format!("/proc/self/fd/{}/{NAME}", folder.as_raw_fd()).as_ref())
        }
        opened => opened,
    }
}
