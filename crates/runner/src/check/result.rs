//! The results that `agon check` reports about an engine.

/// The result of one test of an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckResult {
    /// Whether the engine passed the test.
    pub grade: Grade,
    /// What the engine did and what to do about it, as a phrase that follows the engine's name.
    pub text: String,
    /// More about a failure, such as a compiler's output. It may be empty.
    pub log: String,
}

impl CheckResult {
    pub(super) fn new(grade: Grade, text: impl Into<String>) -> Self {
        Self { grade, text: text.into(), log: String::new() }
    }
}

/// How serious a result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The engine behaved as it should.
    Good,
    /// The engine misbehaved, but not in a way that loses games.
    Doubtful,
    /// The engine would forfeit games, or could not play at all.
    Bad,
}
