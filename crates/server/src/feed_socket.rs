//! The socket `live.sock`, through which `agon serve` gets the running games from a run in another
//! process.
//!
//! The client sends nothing. When it connects, the run writes the games as JSON and closes the
//! connection.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use agon_process::{LocalListener, connect_local};

use crate::feed::{Feed, LiveGame};

const SOCKET_NAME: &str = "live.sock";
const TIMEOUT: Duration = Duration::from_secs(1);
const MAX_ANSWER_BYTES: u64 = 64 << 20;

/// The socket in an event's folder. Dropping this value removes the socket's file.
pub struct FeedSocket(PathBuf);

impl FeedSocket {
    /// Creates the socket, and starts a thread that sends the games of `feed` to each client that
    /// connects.
    ///
    /// The caller must hold the folder's lock, since this replaces any socket that is there.
    pub fn open(folder: &Path, feed: Arc<Feed>) -> io::Result<Self> {
        let listener = LocalListener::bind(folder, SOCKET_NAME)?;
        let socket = Self(folder.join(SOCKET_NAME));
        let answer = move || {
            let mut stream = listener.accept(TIMEOUT).inspect_err(|_| thread::sleep(TIMEOUT))?;
            stream.write_all(&serde_json::to_vec(&feed.games())?)
        };
        thread::Builder::new().spawn(move || {
            loop {
                // Errors are ignored, so that a client that disconnects early does not stop this
                // thread.
                let _ = answer();
            }
        })?;
        Ok(socket)
    }
}

impl Drop for FeedSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// The running games of the event in `folder`. Returns `None` if no run answers on its socket.
pub(crate) fn fetch_running_games(folder: &Path) -> Option<Vec<LiveGame>> {
    let mut answer = Vec::new();
    connect_local(folder, SOCKET_NAME, TIMEOUT)
        .ok()?
        .take(MAX_ANSWER_BYTES)
        .read_to_end(&mut answer)
        .ok()?;
    serde_json::from_slice(&answer).ok()
}
