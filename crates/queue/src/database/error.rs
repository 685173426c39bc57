//! Why the database did not do what was asked.

use agon_model::Problem;

/// A failure of the database. Its text never holds the password.
#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    /// Trying again will not help.
    #[error("{0}")]
    Refused(Problem),
    /// The database cannot be reached now, but may come back.
    #[error("{0}")]
    Unreachable(String),
}

impl DatabaseError {
    pub(super) fn refused(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Refused(Problem::new(cause, remedy))
    }
}

impl From<DatabaseError> for agon_model::Error {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::Refused(problem) => Self::Refused(problem),
            DatabaseError::Unreachable(cause) => {
                Self::halted(cause, "check the URL, and that the server runs")
            }
        }
    }
}
