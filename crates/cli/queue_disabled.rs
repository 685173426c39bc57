//! Stands in for `queue.rs` in a build without the feature `queue`.

use std::{path::Path, time::Duration};

use agon_model::Error;
use agon_process::StopFlag;
use agon_runner::{Listener, Message, Plan, Run, RunEnd};
use anyhow::Result;

use crate::exit::refusal;

/// This build has no queue, so the enum has no variants and [`Queue::at`] always fails.
pub enum Queue {}

impl Queue {
    pub fn at(_: &str) -> Result<Self> {
        Err(refusal("this agon was built without the queue", "build it with the feature `queue`"))
    }

    pub fn coordinate(&self, _: &mut Run, _: &StopFlag, _: Listener) -> Result<RunEnd, Error> {
        match *self {}
    }

    pub fn work(
        &self,
        _: &Plan,
        _: &Path,
        _: Duration,
        _: &StopFlag,
        _: &mut dyn FnMut(Message),
    ) -> Result<(usize, bool), Error> {
        match *self {}
    }
}
