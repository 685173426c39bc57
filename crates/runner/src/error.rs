/// Why an event was not run, or not to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What the user asked for cannot be done. The text gives the cause and the remedy.
    #[error("{0}")]
    Refused(String),
    /// The run had to stop. Every finished game is saved, and no other was scored.
    #[error("{0}")]
    Halted(String),
    /// A file could not be read or written.
    #[error(transparent)]
    Record(#[from] agon_record::Error),
}
