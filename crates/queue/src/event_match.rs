//! Compares a worker's event with the coordinator's, and refuses a worker whose event differs.

use agon_model::{Error, Event};
use agon_tournament::changes::differences_from_event;

/// Whether the coordinator's event includes every game of the worker's event. `posted` is the
/// coordinator's event, and `own` is the worker's.
pub fn covers_all_games_of(posted: &Event, own: &Event) -> bool {
    posted.pairs >= own.pairs && own.field().all(|engine| posted.entrant(&engine.name).is_some())
}

/// Reads the coordinator's event from JSON. If its settings or builds differ from those of the
/// worker's `own` event, the error lists the differences.
pub fn matching_event(event_json: &str, own: &Event) -> Result<Event, Error> {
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
