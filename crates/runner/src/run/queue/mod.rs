//! A run whose games are played on other machines. The coordinator's crew posts jobs in
//! PostgreSQL, and each `agon worker` leases some for a crew of threads of its own.

mod remote;
mod serve;
mod shift;

use std::time::Duration;

use agon_protocol::Stop;
use agon_record::{GameRecord, Key};
pub(super) use remote::Remote;
use serde::{Deserialize, Serialize};
pub use serve::{Served, serve};

use super::Remark;
use crate::Error;

/// The wait before a database that is away is tried again.
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// What a worker sends. A change here needs a new version of the queue's schema.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    /// Every game of a job, each with its log if it gets one.
    Games(Vec<(GameRecord, Option<String>)>),
    /// An engine would not start on the worker's machine.
    Unfit { engine: String, host: String, why: String, log: String },
}

/// The games of a job that begins with `first`.
fn games_of(first: Key, job: &agon_queue::Job) -> Vec<Key> {
    [first].into_iter().chain(job.has_return.then(|| first.reversed())).collect()
}

fn hurry(stop: &Stop) -> agon_queue::Hurry {
    let stop = stop.clone();
    Box::new(move || stop.is_raised())
}

impl From<agon_queue::Error> for Error {
    fn from(error: agon_queue::Error) -> Self {
        match error {
            agon_queue::Error::Refused(why) => Self::Refused(why),
            agon_queue::Error::Away(why) => {
                Self::Halted(format!("{why}; check the URL, and that the server runs"))
            }
        }
    }
}

/// Rides out the times when the database is away, and says when each begins and ends.
#[derive(Default)]
struct Outage {
    is_on: bool,
}

impl Outage {
    /// The answer, or none while the database is away.
    fn bear<T>(
        &mut self,
        answer: Result<T, agon_queue::Error>,
        tell: &mut dyn FnMut(Remark),
    ) -> Result<Option<T>, Error> {
        let was_on = std::mem::replace(&mut self.is_on, answer.is_err());
        match &answer {
            Ok(_) if was_on => tell(Remark::Note("The queue is back.".into())),
            Err(agon_queue::Error::Away(why)) if !was_on => {
                tell(Remark::Warning(format!("{why}; trying again until it is back")));
            }
            Err(agon_queue::Error::Refused(why)) => return Err(Error::Halted(why.clone())),
            _ => {}
        }
        Ok(answer.ok())
    }
}
