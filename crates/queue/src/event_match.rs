//! Compares a worker's event with the coordinator's, and refuses a worker whose event differs.

use agon_model::{Error, Event};
use agon_tournament::changes::differences_from_event;

/// Judges the complete runs that a waiting worker finds, and compares each event only once.
#[derive(Default)]
pub struct CompleteRuns {
    /// The question that was last answered with no.
    passed_over: Option<(String, bool)>,
}

impl CompleteRuns {
    /// Whether a complete run of `event_json` leaves the worker nothing to wait for.
    ///
    /// The run may be an old one, completed before pairs or engines were added to the event file.
    /// So it counts only if the worker `has_worked` for a run, or if it covers all the games of the
    /// worker's `own` event.
    pub fn ends_the_work(&mut self, event_json: &str, own: &Event, has_worked: bool) -> bool {
        let passed_over = self.passed_over.as_ref().map(|(json, worked)| (json.as_str(), *worked));
        if passed_over == Some((event_json, has_worked)) {
            return false;
        }
        let posted = matching_event(event_json, own);
        let is_end = posted.is_ok_and(|posted| has_worked || covers_all_games_of(&posted, own));
        self.passed_over = (!is_end).then(|| (event_json.into(), has_worked));
        is_end
    }
}

/// Whether the coordinator's event includes every game of the worker's event. `posted` is the
/// coordinator's event, and `own` is the worker's.
fn covers_all_games_of(posted: &Event, own: &Event) -> bool {
    posted.meeting_games() >= own.meeting_games()
        && own.field().all(|engine| posted.entrant(&engine.name).is_some())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_complete_run_that_was_passed_over_is_not_compared_again() {
        let own = Event { pairs: 2, ..Event::new("cup".into(), "amazons".parse().unwrap()) };
        let shorter = Event { pairs: 1, ..own.clone() };
        let [own_json, shorter_json] = [&own, &shorter].map(|it| serde_json::json!(it).to_string());
        let mut runs = CompleteRuns::default();
        assert!(!runs.ends_the_work(&shorter_json, &own, false));
        // A second comparison would find these two alike.
        assert!(!runs.ends_the_work(&shorter_json, &shorter, false));
        assert!(runs.ends_the_work(&shorter_json, &own, true));
        assert!(runs.ends_the_work(&own_json, &own, false));
    }
}
