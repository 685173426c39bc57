//! Connects `agon run --queue` and `agon worker` to the PostgreSQL queue. `queue_disabled.rs`
//! replaces this file in a build without the feature `queue`.

use std::{path::Path, time::Duration};

use agon_model::Error;
use agon_process::StopFlag;
use agon_queue::QueueAddress;
use agon_runner::{Listener, Message, Plan, Run, RunEnd};
use anyhow::Result;

use crate::console;

/// The queue that `--queue` names.
pub struct Queue(QueueAddress);

impl Queue {
    pub fn at(url: &str) -> Result<Self> {
        let address: QueueAddress = url.parse()?;
        address.warnings.iter().for_each(|warning| console::warn(warning));
        Ok(Self(address))
    }

    /// Hands the games of `run` to the queue's workers, and stores their results.
    pub fn coordinate(
        &self,
        run: &mut Run,
        stop: &StopFlag,
        notify: Listener,
    ) -> Result<RunEnd, Error> {
        agon_queue::coordinate(run, &self.0, stop, notify)
    }

    /// Plays games as one of the queue's workers. Returns the number of games played, and whether
    /// the event is complete.
    pub fn work(
        &self,
        plan: &Plan,
        folder: &Path,
        lease: Duration,
        stop: &StopFlag,
        notify: &mut dyn FnMut(Message),
    ) -> Result<(usize, bool), Error> {
        let done = agon_queue::work(plan, folder, &self.0, lease, stop, notify)?;
        Ok((done.games, done.is_complete))
    }
}
