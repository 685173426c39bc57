use std::{
    io,
    net::TcpListener,
    path::Path,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use agon_record::Error;
use agon_rules::GameName;

use super::{
    feed::{Feed, lock},
    follower::Follower,
    http,
    site::Site,
};
use crate::page;

/// Time enough for a browser that polls to fetch the last tables.
const FAREWELL: Duration = Duration::from_secs(2);

/// The live page of one source. It works only when asked, and on one request at a time.
pub struct Server(Arc<Mutex<Site>>);

impl Server {
    /// Reads the source at `path`. `feed` is that of its run, if this process is playing it.
    /// `warn` is told when the source can no longer be read.
    pub fn open(
        path: &Path,
        game: Option<GameName>,
        feed: Option<Arc<Feed>>,
        warn: fn(&str),
    ) -> Result<Self, Error> {
        let site = Site::new(Follower::open(path, game)?, page::name_of(path), feed, warn);
        Ok(Self(Arc::new(Mutex::new(site))))
    }

    /// Answers on `listener`, from other threads, until the process ends.
    pub fn listen(&self, listener: TcpListener) -> io::Result<()> {
        let site = Arc::clone(&self.0);
        let answer = move |target: &str| lock(&site).answer(target);
        thread::Builder::new().spawn(move || http::serve(&listener, answer)).map(drop)
    }

    /// Ends the run. If anyone is watching, this waits a moment for them to see how it ended.
    pub fn take_leave(self) {
        let mut site = lock(&self.0);
        let is_watched = site.looked.is_some_and(|looked| looked.elapsed() < FAREWELL);
        site.end_run();
        drop(site);
        if is_watched {
            thread::sleep(FAREWELL);
        }
    }
}
