//! What the workers of a run share.

use agon_model::Error;
use agon_process::StopFlag;
use agon_protocol::Failure;

use super::roster::Roster;
use crate::{capacity::Capacity, plan::Plan, referee::Watcher};

/// What all the workers of a run share.
pub struct WorkerContext<'a> {
    /// The event and its engines.
    pub plan: &'a Plan,
    /// How much of the run fits on this machine.
    pub capacity: &'a Capacity,
    /// The engines, and which of them are left out.
    pub roster: &'a Roster,
    /// The name of this machine, for the games' records.
    pub host: String,
    /// Says when to begin no more games, and when to abandon those in progress.
    pub stop: &'a StopFlag,
    /// Called with each running game before each move.
    pub watch: Watcher<'a>,
}

impl WorkerContext<'_> {
    /// Turns a failure of the machine into an error that halts the run. If the run is already
    /// stopping, the failure is ignored.
    pub(super) fn halt_for(&self, failure: Failure) -> Result<(), Error> {
        if self.stop.is_raised() {
            return Ok(());
        }
        Err(Error::halted(
            format!("this machine cannot run the engines: {failure}"),
            "Free what it lacks, lower --concurrency, or raise the limits that `ulimit -a` shows; \
             the next run then goes on",
        ))
    }
}
