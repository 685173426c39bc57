//! Starts and stops the live page's server.

use std::{
    io,
    net::TcpListener,
    path::Path,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use agon_model::FileError;
use agon_report::page::source_name;
use agon_rules::GameName;

use crate::{
    feed::{Feed, lock},
    http,
    routes::Site,
    source_watcher::SourceWatcher,
};

/// Time enough for a browser that polls to fetch the last tables.
const LAST_POLL_WAIT: Duration = Duration::from_secs(2);

/// The live page of one source. It does nothing between requests, and answers one at a time.
pub struct Server(Arc<Mutex<Site>>);

impl Server {
    /// Reads the source at `path`. `feed` is that of its run, if this process is playing it.
    /// `warn` is told when the source can no longer be read.
    pub fn open(
        path: &Path,
        game: Option<GameName>,
        feed: Option<Arc<Feed>>,
        warn: fn(&str),
    ) -> Result<Self, FileError> {
        let site = Site::new(SourceWatcher::open(path, game)?, source_name(path), feed, warn);
        Ok(Self(Arc::new(Mutex::new(site))))
    }

    /// Answers on `listener`, from other threads, until the process ends.
    pub fn listen(&self, listener: TcpListener) -> io::Result<()> {
        let site = Arc::clone(&self.0);
        let answer = move |target: &str| lock(&site).answer(target);
        thread::Builder::new().spawn(move || http::serve(&listener, answer)).map(drop)
    }

    /// Ends the run. If anyone is watching, this waits a moment for them to see how it ended.
    pub fn end_run(self) {
        let mut site = lock(&self.0);
        let is_watched =
            site.refreshed.is_some_and(|refreshed| refreshed.elapsed() < LAST_POLL_WAIT);
        site.end_run();
        drop(site);
        if is_watched {
            thread::sleep(LAST_POLL_WAIT);
        }
    }
}
