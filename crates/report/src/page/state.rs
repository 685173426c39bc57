//! Says whether an event is finished, and how it stands.

use agon_model::units::{counted, listed};
use agon_tournament::{EventProgress, Stage, format::interface::Length};
use serde_json::{Value, json};

/// Whether a run is playing an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RunState {
    /// One is.
    Playing,
    /// None is.
    Stopped,
    /// The page is a file, which may be read at any time.
    Unknown,
}

/// The state in a word or two, with the count of games unless it is over, and the result.
pub fn of(progress: &EventProgress, run: RunState) -> Value {
    let EventProgress { stage, played, planned, length, result } = progress;
    let (kind, word) = match (stage, run) {
        (Stage::Finished, _) => ("finished", "Finished"),
        (Stage::UpToDate, _) => ("finished", "Up to date"),
        (Stage::Collection, _) => ("finished", "Collection"),
        (_, RunState::Playing) => ("playing", "Being played"),
        (Stage::WaitsForPeople, _) => ("open", "In progress"),
        (Stage::WaitsForEntries(_), _) => ("open", "Incomplete"),
        (Stage::Unfinished, RunState::Stopped) => ("open", "Interrupted"),
        (Stage::Unfinished, RunState::Unknown) => ("open", "Unfinished"),
    };
    let label = match length {
        _ if kind == "finished" => word.into(),
        Length::Exact => format!("{word}, {played} of {}", counted(*planned, "game")),
        Length::AtMost => format!("{word}, {played} of at most {}", counted(*planned, "game")),
        Length::AtLeast => format!("{word}, {played} of at least {}", counted(*planned, "game")),
        Length::Open => format!("{word}, {}", counted(*played, "game")),
    };
    let absent = match stage {
        Stage::WaitsForEntries(names) => format!("{} did not start", listed(names, names.len())),
        _ => String::new(),
    };
    let details =
        Vec::from_iter([result, &absent].into_iter().filter(|it| !it.is_empty()).cloned());
    json!({ "kind": kind, "label": label, "result": details.join("; ") })
}
