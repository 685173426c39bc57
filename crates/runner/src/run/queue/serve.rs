//! `agon worker`: waits for a run of its event, works for it, and waits for the next.

use std::{thread, time::Duration};

use agon_protocol::Stop;
use agon_queue::{Address, Posting, State, Worker};
use agon_record::Event;

use super::{Outage, RETRY_AFTER, hurry, shift};
use crate::{
    Error, Plan, changes,
    run::{Remark, machine},
    sandbox,
};

/// What a worker did.
#[derive(Clone, Copy, Debug)]
pub struct Served {
    /// The games that it played and sent.
    pub games: usize,
    /// Whether it stayed until the event was complete.
    pub is_complete: bool,
}

/// What lasts from one run of the event to the next.
pub(super) struct Post<'a> {
    pub plan: &'a Plan,
    pub queue: Worker,
    pub lease: Duration,
    pub outage: Outage,
    pub stop: &'a Stop,
    pub tell: &'a mut dyn FnMut(Remark),
    pub games: usize,
}

/// Plays games of `plan` for the queue at `url` until the event is complete, or `stop` is
/// raised. Its jobs go to others if it is silent for the time of a `lease`.
pub fn serve(
    plan: &Plan,
    url: &str,
    lease: Duration,
    stop: &Stop,
    tell: &mut dyn FnMut(Remark),
) -> Result<Served, Error> {
    let address = &url.parse::<Address>()?;
    sandbox::check(plan, None)?;
    machine::places(plan)?;
    let name = &plan.event.name;
    let mut queue = Worker::new(address, lease, hurry(stop))?;
    // A database that is away at the start is most likely a slip in the URL.
    match queue.find(name) {
        Err(error) if !stop.is_raised() => return Err(error.into()),
        _ => {}
    }
    let mut post = Post { plan, queue, lease, outage: Outage::default(), stop, tell, games: 0 };
    let (mut has_worked, mut has_said_it_waits) = (false, false);
    while !stop.is_raised() {
        let Some(posting) = post.outage.bear(post.queue.find(name), post.tell)? else {
            thread::sleep(RETRY_AFTER);
            continue;
        };
        match posting.map(|Posting { terms, state }| (state, agreed(&terms, &plan.event))) {
            Some((State::Open, event)) => {
                let (event, at_once) = (event?, plan.concurrency);
                (post.tell)(Remark::Note(format!("{name}: playing, {at_once} at a time.")));
                shift::work(&mut post, &event)?;
                (has_worked, has_said_it_waits) = (true, false);
            }
            // A worker that has more pairs or engines in mind is early for the next run.
            Some((State::Complete, Ok(event))) if has_worked || covers(&event, &plan.event) => {
                return Ok(Served { games: post.games, is_complete: true });
            }
            _ => {
                if !std::mem::replace(&mut has_said_it_waits, true) {
                    let note = format!("{name}: waiting for `agon run --queue` at {address}.");
                    (post.tell)(Remark::Note(note));
                }
                thread::sleep(RETRY_AFTER);
            }
        }
    }
    Ok(Served { games: post.games, is_complete: false })
}

fn covers(posted: &Event, own: &Event) -> bool {
    posted.pairs >= own.pairs && own.field().all(|engine| posted.entrant(&engine.name).is_some())
}

/// The coordinator's event, if a game of `own` is the same thing as a game of that.
fn agreed(terms: &str, own: &Event) -> Result<Event, Error> {
    let posted: Event = serde_json::from_str(terms).map_err(|cause| {
        Error::Refused(format!(
            "the queue's event cannot be read ({cause}); use the same agon on every machine"
        ))
    })?;
    match &changes::from_event(&posted, own)[..] {
        [] => Ok(posted),
        differences => Err(Error::Refused(format!(
            "this worker's event is not the coordinator's. From there to here:\n  - {}\nCopy the \
             coordinator's event file and engines to this machine",
            differences.join("\n  - ")
        ))),
    }
}
