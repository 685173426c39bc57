//! An engine that was left out of a run, as the journal stores it.

use serde::{Deserialize, Serialize};

/// Says that an engine would not start. It holds until the engine finishes a game, or its build
/// changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoStart {
    /// The engine's name.
    pub engine: String,
    /// The reason, as a phrase that follows the engine's name.
    pub why: String,
    /// The step at which it failed.
    #[serde(default, skip_serializing_if = "NoStartCause::is_start")]
    pub cause: NoStartCause,
}

/// The step at which an engine that was left out failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoStartCause {
    /// Its hand-in could not be built.
    Build,
    /// This machine lacks something that its build needs, so nothing is known of its hand-in.
    Machine,
    /// Its program did not start, or did not get ready.
    #[default]
    Start,
    /// Its files changed during a run.
    Changed,
}

impl NoStartCause {
    /// Whether the engine has no program.
    pub fn is_unbuilt(self) -> bool {
        matches!(self, Self::Build | Self::Machine)
    }

    pub(crate) fn is_start(&self) -> bool {
        *self == Self::Start
    }
}
