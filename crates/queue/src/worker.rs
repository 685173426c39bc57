//! `agon worker`: waits for a run of its event, works for it, and waits for the next.

use std::{thread, time::Duration};

use agon_model::{Error, Event};
use agon_process::StopFlag;
use agon_runner::{Message, Plan, check_sandboxes, processors_for_games};
use agon_tournament::changes::differences_from_event;

use crate::{
    database::{PostedRun, QueueAddress, RunState, WorkerQueries},
    outage::{Outage, RETRY_AFTER},
    worker_session::{QueueWorker, work_for_run},
};

/// What a worker did.
#[derive(Clone, Copy, Debug)]
pub struct WorkDone {
    /// The games that it played and sent.
    pub games: usize,
    /// Whether it stayed until the event was complete.
    pub is_complete: bool,
}

/// Plays games of `plan` for the queue at `address`, until the event is complete or `stop` is raised.
/// If this worker is silent for longer than `lease`, its jobs go to others.
pub fn work(
    plan: &Plan,
    address: &QueueAddress,
    lease: Duration,
    stop: &StopFlag,
    notify: &mut dyn FnMut(Message),
) -> Result<WorkDone, Error> {
    check_sandboxes(plan, None)?;
    processors_for_games(plan)?;
    let name = &plan.event.name;
    let mut queue = WorkerQueries::new(address, lease, stop.clone())?;
    // If the database is unreachable at the start, the URL is most likely wrong.
    match queue.find(name) {
        Err(error) if !stop.is_raised() => return Err(error.into()),
        _ => {}
    }
    let mut worker =
        QueueWorker { plan, queue, lease, outage: Outage::default(), stop, notify, games: 0 };
    let (mut has_worked, mut has_said_it_waits) = (false, false);
    while !stop.is_raised() {
        let Some(posting) = worker.outage.tolerate(worker.queue.find(name), worker.notify)? else {
            thread::sleep(RETRY_AFTER);
            continue;
        };
        match posting.map(|PostedRun { event_json, state }| {
            (state, matching_event(&event_json, &plan.event))
        }) {
            Some((RunState::Open, event)) => {
                let (event, at_once) = (event?, plan.concurrency);
                (worker.notify)(Message::Note(format!("{name}: playing, {at_once} at a time.")));
                work_for_run(&mut worker, &event)?;
                (has_worked, has_said_it_waits) = (true, false);
            }
            // If this worker's file has more pairs or engines, it waits for the run that will have
            // them.
            Some((RunState::Complete, Ok(event))) if has_worked || covers(&event, &plan.event) => {
                return Ok(WorkDone { games: worker.games, is_complete: true });
            }
            _ => {
                if !std::mem::replace(&mut has_said_it_waits, true) {
                    let note = format!("{name}: waiting for `agon run --queue` at {address}.");
                    (worker.notify)(Message::Note(note));
                }
                thread::sleep(RETRY_AFTER);
            }
        }
    }
    Ok(WorkDone { games: worker.games, is_complete: false })
}

fn covers(posted: &Event, own: &Event) -> bool {
    posted.pairs >= own.pairs && own.field().all(|engine| posted.entrant(&engine.name).is_some())
}

/// Reads the coordinator's event. It is an error unless its games are also games of `own`.
fn matching_event(event_json: &str, own: &Event) -> Result<Event, Error> {
    let posted: Event = serde_json::from_str(event_json).map_err(|cause| {
        let cause = format!("the queue's event cannot be read ({cause})");
        Error::refused(cause, "use the same agon on every machine")
    })?;
    match &differences_from_event(&posted, own)[..] {
        [] => Ok(posted),
        differences => Err(Error::refused(
            format!(
                "this worker's event is not the coordinator's. From there to here:\n  - {}",
                differences.join("\n  - ")
            ),
            "Copy the coordinator's event file and engines to this machine",
        )),
    }
}
