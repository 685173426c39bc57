//! The crew of this machine: a thread for each game that is played at once.

use std::{
    thread::{Builder, Scope},
    time::Duration,
};

use agon_protocol::os;
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::{
    Remark,
    crew::{Crew, Job, News},
    machine::{self, Doubts},
    worker::{Hall, Worker},
};
use crate::Error;

/// The threads end once this is dropped.
pub struct Threads {
    jobs: Sender<Job>,
    /// The other end of `jobs`, to take back those that are no longer needed.
    waiting: Receiver<Job>,
    news: Receiver<Result<News, Error>>,
    count: usize,
    out: usize,
    doubts: Doubts,
}

impl Threads {
    pub fn start<'a>(
        scope: &'a Scope<'a, '_>,
        hall: &'a Hall,
        count: usize,
    ) -> Result<Self, Error> {
        let (jobs, waiting) = crossbeam_channel::unbounded();
        let (reporter, news) = crossbeam_channel::unbounded();
        let mut places = machine::places(hall.plan)?.into_iter();
        for _ in 0..count {
            let (worker, waiting) = (Worker::new(hall, reporter.clone()), waiting.clone());
            let (place, (tell_pinned, pinned)) = (places.next(), crossbeam_channel::bounded(1));
            let work = move || {
                // The keepers and engines that this thread starts inherit its processors.
                let _ = tell_pinned.send(place.map_or(Ok(()), |place| os::pin(&place)));
                worker.work(&waiting);
            };
            Builder::new().spawn_scoped(scope, work).map_err(|cause| {
                Error::Halted(format!("cannot start a thread: {cause}; lower --concurrency"))
            })?;
            if let Ok(Err(cause)) = pinned.recv() {
                return Err(Error::Halted(format!("cannot pin a game: {cause}; take `pin` out")));
            }
        }
        Ok(Self { jobs, waiting, news, count, out: 0, doubts: Doubts::new(hall.plan, count) })
    }
}

impl Crew for Threads {
    /// With some jobs waiting, no thread idles while the disk syncs.
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>) {
        for job in jobs.take(2 * self.count - self.out) {
            self.out += usize::from(self.jobs.send(job).is_ok());
        }
    }

    fn recall(&mut self) {
        self.out -= self.waiting.try_iter().count();
    }

    fn is_busy(&self) -> bool {
        self.out > 0
    }

    fn news(&mut self, wait: Duration) -> Result<Option<News>, Error> {
        if let Some(doubt) = self.doubts.due() {
            return Ok(Some(News::Remark(Remark::Warning(doubt))));
        }
        match self.news.recv_timeout(wait) {
            Ok(news) => {
                self.out -= usize::from(matches!(news, Ok(News::Done(_)) | Err(_)));
                news.map(Some)
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.out = 0;
                Err(Error::Halted("every worker has ended".into()))
            }
        }
    }
}
