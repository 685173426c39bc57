//! Tracks the times when the database cannot be reached, and tells the user about them.

use std::time::Duration;

use agon_model::Error;
use agon_runner::Message;

use crate::database::DatabaseError;

/// How long to wait before asking the database again, when it is unreachable or has no open run.
pub const RETRY_AFTER: Duration = Duration::from_millis(500);

/// Whether the database is unreachable now.
#[derive(Default)]
pub struct Outage {
    pub is_ongoing: bool,
}

impl Outage {
    /// Returns the database's answer, or `None` if the database is unreachable and the caller
    /// should try again later. Any other failure is an error. Calls `notify` when an outage begins
    /// or ends.
    pub fn tolerate<T>(
        &mut self,
        answer: Result<T, DatabaseError>,
        notify: &mut dyn FnMut(Message),
    ) -> Result<Option<T>, Error> {
        let was_ongoing = std::mem::replace(&mut self.is_ongoing, answer.is_err());
        match &answer {
            Ok(_) if was_ongoing => notify(Message::Note("The queue is back.".into())),
            Err(DatabaseError::Unreachable(why)) if !was_ongoing => {
                notify(Message::Warning(format!("{why}; trying again until it is back")));
            }
            Err(DatabaseError::Refused(why)) => return Err(Error::Halted(why.clone())),
            _ => {}
        }
        Ok(answer.ok())
    }
}
