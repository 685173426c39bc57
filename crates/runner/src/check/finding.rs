//! What a check has found.

/// The result of one thing that was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How it went.
    pub grade: Grade,
    /// What the engine did and what to do about it, as a phrase that follows the engine's name.
    pub text: String,
}

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The engine behaved as it should.
    Good,
    /// The engine misbehaved, but would lose no game by it.
    Doubtful,
    /// The engine would lose games, or not play.
    Bad,
}
