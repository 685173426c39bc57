//! Starts the live page's server, and tells it when a run ends.

use std::{
    io,
    net::TcpListener,
    path::Path,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use agon_model::FileError;
use agon_report::page::PageKey;
use agon_rules::GameName;

use crate::{
    feed::{Feed, lock},
    http, routes,
    site::Site,
};

/// How long the server stays up after a run, so that a polling browser can fetch the final tables.
const LAST_POLL_WAIT: Duration = Duration::from_secs(2);

/// Serves the live page of one source. It does no work between requests, and answers one request at
/// a time.
pub struct Server(Arc<Mutex<Site>>);

impl Server {
    /// Reads the source at `path`. If this process is playing the event, `feed` holds its running
    /// games. `warn` is called with the source's warnings, and if it later cannot be read.
    pub fn open(
        path: &Path,
        game: Option<GameName>,
        feed: Option<Arc<Feed>>,
        warn: fn(&str),
    ) -> Result<Self, FileError> {
        Ok(Self(Arc::new(Mutex::new(Site::open(path, game, feed, warn)?))))
    }

    /// Starts to answer requests on `listener`, in background threads that run until the process
    /// ends.
    pub fn listen(&self, listener: TcpListener) -> io::Result<()> {
        let site = Arc::clone(&self.0);
        http::serve(listener, move |uri| routes::answer(&mut lock(&site), uri))
    }

    /// Tells the server that the run has ended. If a browser has polled recently, this blocks for a
    /// moment, so that the browser can fetch the final tables.
    pub fn end_run(self) {
        let mut site = lock(&self.0);
        let is_watched = site.asked_at.is_some_and(|time| time.elapsed() < LAST_POLL_WAIT);
        if is_watched {
            site.end_run();
            // The tables of a large event take a while, so they are made before the wait begins.
            site.page(&PageKey::default());
            drop(site);
            thread::sleep(LAST_POLL_WAIT);
        }
    }
}
