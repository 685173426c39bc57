//! Decides when the coordinator leaves out an engine because it starts on none of the workers.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use agon_model::NoStartCause;
use agon_runner::Roster;
use agon_tournament::PlayerId;

use crate::database::WorkerRow;

/// Once an engine has failed to start on every worker, the coordinator waits this long before it
/// leaves the engine out. A worker that can start the engine may join or come back meanwhile.
const WAIT_FOR_OTHER_WORKERS: Duration = Duration::from_secs(5);

/// The latest failure of an engine to start on some worker.
pub struct StartFailure {
    pub cause: NoStartCause,
    /// The reason, worded to follow the engine's name.
    pub why: String,
    pub log: String,
    /// The last time at which some worker might still have been able to start the engine.
    wait_began: Instant,
}

impl StartFailure {
    pub fn new(cause: NoStartCause, why: String, log: String) -> Self {
        Self { cause, why, log, wait_began: Instant::now() }
    }

    /// Begins the wait for other workers again.
    pub fn restart_wait(&mut self) {
        self.wait_began = Instant::now();
    }

    /// Leaves `player` out of the run, once it has failed to start on every worker and the wait for
    /// new workers is over. Returns whether this call left it out.
    ///
    /// If some worker may still be able to start the engine, or there are no workers, the engine is
    /// let back in.
    pub fn leave_out_if_due(
        &mut self,
        player: PlayerId,
        workers: &BTreeMap<i64, WorkerRow>,
        roster: &Roster,
    ) -> bool {
        let name = &roster.engine(player).name;
        if workers.is_empty() || workers.values().any(|worker| !worker.unfit.contains(name)) {
            self.restart_wait();
            roster.failed_starts(player).readmit();
            return false;
        }
        self.wait_began.elapsed() >= WAIT_FOR_OTHER_WORKERS
            && roster.failed_starts(player).count_failure(true)
    }
}
