//! Lets `agon serve` ask a run's feed: it connects to `live.sock`, and reads to the end.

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

const NAME: &str = "live.sock";
const TIMEOUT: Duration = Duration::from_secs(1);
const LONGEST_ANSWER: u64 = 64 << 20;

/// The socket in an event's folder. Dropping this removes it.
pub struct FeedSocket(PathBuf);

impl FeedSocket {
    /// Answers for `feed`, on a thread that sleeps until it is asked.
    ///
    /// The caller must hold the folder's lock, since this replaces any socket that is there.
    pub fn open(folder: &Path, feed: Arc<Feed>) -> io::Result<Self> {
        let listener = LocalListener::bind(folder, NAME)?;
        let socket = Self(folder.join(NAME));
        let answer = move || {
            let mut stream = listener.accept(TIMEOUT).inspect_err(|_| thread::sleep(TIMEOUT))?;
            stream.write_all(&serde_json::to_vec(&feed.games())?)
        };
        thread::Builder::new().spawn(move || {
            loop {
                // A viewer that has gone away must not end the feed.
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

/// The running games in `folder`, if a run is playing there and answers.
pub(crate) fn ask_run(folder: &Path) -> Option<Vec<LiveGame>> {
    let mut answer = Vec::new();
    connect_local(folder, NAME, TIMEOUT)
        .ok()?
        .take(LONGEST_ANSWER)
        .read_to_end(&mut answer)
        .ok()?;
    serde_json::from_slice(&answer).ok()
}
