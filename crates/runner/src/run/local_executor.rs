//! Plays jobs on this machine, with a thread for each game that is played at once.

use std::{
    sync::Arc,
    thread::{Builder, Scope},
    time::Duration,
};

use agon_model::{Error, Problem};
use agon_process::pin_thread;
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::{
    executor::{Executor, Job, WorkerEvent},
    load_warnings::LoadWarnings,
    notice::Message,
    pinning::processors_for_games,
    worker::Worker,
    worker_context::WorkerContext,
};
use crate::shortages::Shortages;

/// A pool of worker threads. The threads exit after the pool is dropped.
pub struct LocalExecutor {
    jobs: Sender<Job>,
    /// The receiving end of `jobs`. `cancel` uses it to remove the jobs that no worker has begun.
    waiting: Receiver<Job>,
    events: Receiver<Result<WorkerEvent, Error>>,
    count: usize,
    /// The number of jobs that are waiting or being played.
    unfinished: usize,
    warnings: LoadWarnings,
}

impl LocalExecutor {
    /// Starts `count` workers.
    pub fn start<'a>(
        scope: &'a Scope<'a, '_>,
        context: &'a WorkerContext,
        count: usize,
    ) -> Result<Self, Error> {
        let (jobs, waiting) = crossbeam_channel::unbounded();
        let (reporter, events) = crossbeam_channel::unbounded();
        let mut processor_sets = processors_for_games(context.plan)?.into_iter();
        let is_limited = context.plan.entry_source.spec.has_sandbox();
        let shortages = Arc::new(Shortages::new(count > 1 && is_limited));
        for _ in 0..count {
            let (worker, waiting) =
                (Worker::new(context, reporter.clone(), shortages.clone()), waiting.clone());
            let (processors, (pin_result, pinned)) =
                (processor_sets.next(), crossbeam_channel::bounded(1));
            let work = move || {
                // The processes that this thread starts are pinned to the same processors as the
                // thread.
                let _ = pin_result
                    .send(processors.map_or(Ok(()), |processors| pin_thread(&processors)));
                worker.work(&waiting);
            };
            Builder::new().spawn_scoped(scope, work).map_err(|cause| {
                Error::halted(format!("cannot start a thread: {cause}"), "lower --concurrency")
            })?;
            if let Ok(Err(cause)) = pinned.recv() {
                return Err(Error::halted(format!("cannot pin a game: {cause}"), "take `pin` out"));
            }
        }
        Ok(Self {
            jobs,
            waiting,
            events,
            count,
            unfinished: 0,
            warnings: LoadWarnings::new(context.plan, count),
        })
    }
}

impl Executor for LocalExecutor {
    /// Keeps up to two unfinished jobs per thread, so that no thread runs out of work while the
    /// dispatcher syncs the journal.
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>) {
        for job in jobs.take(2 * self.count - self.unfinished) {
            self.unfinished += usize::from(self.jobs.send(job).is_ok());
        }
    }

    fn has_free_slot(&self) -> bool {
        self.unfinished < self.count
    }

    fn cancel(&mut self) {
        self.unfinished -= self.waiting.try_iter().count();
    }

    fn is_busy(&self) -> bool {
        self.unfinished > 0
    }

    fn next_event(&mut self, wait: Duration) -> Result<Option<WorkerEvent>, Error> {
        if let Some(warning) = self.warnings.due() {
            return Ok(Some(WorkerEvent::Message(Message::Warning(warning))));
        }
        match self.events.recv_timeout(wait) {
            Ok(event) => {
                let ends_a_job = matches!(event, Ok(WorkerEvent::Done(_)) | Err(_));
                self.unfinished -= usize::from(ends_a_job);
                event.map(Some)
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.unfinished = 0;
                Err(Error::Halted(Problem::plain("every worker has ended")))
            }
        }
    }
}
