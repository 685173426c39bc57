//! `agon worker`: waits until a coordinator runs the event, and plays games for that run. If the
//! run stops early, the worker waits for the next one.

use std::{path::Path, thread, time::Duration};

use agon_model::Error;
use agon_process::StopFlag;
use agon_runner::{Message, Plan, check_sandboxes, processors_for_games};
use agon_tournament::format::properties_of;

use crate::{
    address::QueueAddress,
    coordinator_watch::CoordinatorWatch,
    database::{PostedRun, RunState, WorkerQueries},
    event_match::{CompleteRuns, matching_event},
    outage::{Outage, RETRY_AFTER},
    own_versions::OwnVersions,
    worker_session::{QueueWorker, work_for_run},
};

/// What a worker did.
#[derive(Clone, Copy, Debug)]
pub struct WorkDone {
    /// How many games the worker played and sent.
    pub games: usize,
    /// Whether the worker ended because the event was complete, and not because it was stopped.
    pub is_complete: bool,
}

/// Plays games of `plan` for the queue at `address`, until the event is complete or `stop` is
/// raised. If this worker cannot reach the database for longer than `lease`, its jobs go to other
/// workers. A league's versions are kept in the event's `folder`.
pub fn work(
    plan: &Plan,
    folder: &Path,
    address: &QueueAddress,
    lease: Duration,
    stop: &StopFlag,
    notify: &mut dyn FnMut(Message),
) -> Result<WorkDone, Error> {
    check_sandboxes(plan, None)?;
    processors_for_games(plan)?;
    let name = &plan.event.name;
    let mut queue = WorkerQueries::new(address, lease, stop.clone())?;
    // If the database is unreachable at the start, the URL is most likely wrong, so fail at once.
    match queue.find(name) {
        Err(error) if !stop.is_raised() => return Err(error.into()),
        _ => {}
    }
    let (outage, coordinator) = (Outage::default(), CoordinatorWatch::default());
    let keeps_versions = properties_of(&plan.event).keeps_versions;
    let versions =
        keeps_versions.then(|| OwnVersions::open(plan, folder, stop, notify)).transpose()?;
    let mut worker =
        QueueWorker { plan, versions, queue, lease, outage, coordinator, stop, notify, games: 0 };
    let (mut has_worked, mut has_said_it_waits) = (false, false);
    let mut complete_runs = CompleteRuns::default();
    while !stop.is_ending() {
        let Some(posting) = worker.outage.tolerate(worker.queue.find(name), worker.notify)? else {
            thread::sleep(RETRY_AFTER);
            continue;
        };
        match posting {
            Some(PostedRun { state: RunState::Open, event_json }) => {
                work_for_run(&mut worker, matching_event(&event_json, &plan.event)?)?;
                (has_worked, has_said_it_waits) = (true, false);
            }
            Some(PostedRun { state: RunState::Complete, event_json })
                if complete_runs.ends_the_work(&event_json, &plan.event, has_worked) =>
            {
                return Ok(WorkDone { games: worker.games, is_complete: true });
            }
            _ => {
                if !std::mem::replace(&mut has_said_it_waits, true) {
                    let note = format!("{name}: waiting for `agon run --queue` at {address}.");
                    (worker.notify)(Message::Note(note));
                }
                worker.versions.iter_mut().try_for_each(|own| own.poll(worker.notify))?;
                thread::sleep(RETRY_AFTER);
            }
        }
    }
    Ok(WorkDone { games: worker.games, is_complete: false })
}
