//! What a worker sends to the coordinator.

use agon_model::{GameRecord, NoStartCause};
use agon_runner::WorkerEvent;
use agon_store::log_files::Log;
use agon_tournament::GameKey;
use serde::{Deserialize, Serialize};

use crate::database::JobRow;

/// A finished game, with its log if one was written.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayedGame(SentGame, Option<String>);

/// The log's input travels among the game's fields, where an older agon ignores it.
#[derive(Clone, Serialize, Deserialize)]
struct SentGame {
    #[serde(flatten)]
    record: GameRecord,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    input: Option<String>,
}

impl PlayedGame {
    pub fn new(record: GameRecord, log: Option<Log>) -> Self {
        let (text, input) = log.map(|log| (log.text, log.input)).unzip();
        Self(SentGame { record, input: input.flatten() }, text)
    }

    pub fn record(&self) -> &GameRecord {
        &self.0.record
    }

    pub fn into_event(self) -> WorkerEvent {
        let Self(SentGame { record, input }, text) = self;
        WorkerEvent::Game(record.into(), text.map(|text| Log { text, input }))
    }
}

/// The body of a report, which is sent as JSON. A change here needs a new version of the queue's
/// schema.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkerReport {
    /// Every game of a job.
    Games(Vec<PlayedGame>),
    /// An engine would not start on the worker's machine.
    #[serde(rename = "unfit")]
    StartFailed {
        engine: String,
        host: String,
        #[serde(default)]
        cause: NoStartCause,
        why: String,
        log: String,
    },
}

/// The games of `job`: `first`, and then its return game with the colours reversed, if the job has
/// one.
pub fn games_of(first: GameKey, job: &JobRow) -> Vec<GameKey> {
    [first].into_iter().chain(job.has_return.then(|| first.reversed())).collect()
}
