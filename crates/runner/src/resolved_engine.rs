//! An engine whose program has been found on this machine.

use std::{path::PathBuf, sync::Arc, time::Duration};

use agon_engines::Builtin;
use agon_model::{NoStartCause, Timing};
use agon_protocol::{EngineConfig, Failure};

use crate::{fingerprint::EngineFiles, kept::WorkingCopy};

/// One engine, ready to be started.
#[derive(Debug)]
pub struct ResolvedEngine {
    /// Its name in the event.
    pub name: String,
    /// How it is started and spoken to. To start it, use [`ResolvedEngine::config_to_start`].
    pub config: Arc<EngineConfig>,
    /// Its time control, its margin and its kind of clock.
    pub timing: Timing,
    /// The limit on a move's wall time, if the user set one. It applies only under a limit in nodes
    /// or depth, or with `clock = "cpu"`.
    pub wall_limit: Option<Duration>,
    /// Whether it gets a new process for each game.
    pub restart: bool,
    /// The fingerprint that identifies this build of the engine in the journal.
    pub fingerprint: String,
    pub(crate) files: EngineFiles,
    pub(crate) origin: Origin,
    /// The copy that it runs from, unless it runs from its own files.
    pub(crate) copy: Option<WorkingCopy>,
    /// Why it cannot play, if that is known before it is started.
    pub(crate) unfit: Option<Unfit>,
    /// What it was built from, if agon built it.
    pub(crate) hand_in: Option<HandIn>,
}

/// What an engine was built from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HandIn {
    /// The folder, source file or archive.
    pub path: PathBuf,
    /// Each file that went into the build.
    pub sources: Vec<PathBuf>,
    /// The build's commands and their output.
    pub log: String,
}

/// Why a submission cannot play. It is left out, and the others play on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unfit {
    pub cause: NoStartCause,
    /// The reason, as a phrase that follows the engine's name.
    pub why: String,
    /// The text for its log.
    pub log: String,
}

/// Where an engine comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Builtin(Builtin),
    /// An `[[engine]]` table with a `command` and no `each`.
    Command,
    /// A hand-in that matches an `each` pattern, or a kept version. A problem with one submission
    /// must not stop the other engines from playing.
    Submission,
}

impl Unfit {
    /// An engine whose program is there, but cannot play.
    pub fn at_start(why: String, log: String) -> Self {
        Self { cause: NoStartCause::Start, why, log }
    }
}

impl ResolvedEngine {
    /// The settings for a new process of the engine. If it runs from a copy, this makes the copy.
    pub fn config_to_start(&self) -> Result<Arc<EngineConfig>, Failure> {
        match (&self.unfit, &self.copy) {
            (Some(unfit), _) => Err(Failure::Unfit(unfit.why.clone())),
            (None, Some(copy)) => copy.config(&self.config),
            (None, None) => Ok(Arc::clone(&self.config)),
        }
    }

    /// Whether the engine is one of the built-ins that answer at once, whatever time they are
    /// given.
    pub(crate) fn is_instant(&self) -> bool {
        matches!(self.origin, Origin::Builtin(Builtin::Random | Builtin::Greedy))
    }

    /// The folder that the engine runs in, or `None` for a built-in engine or a copy.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        (!matches!(self.origin, Origin::Builtin(_)) && self.copy.is_none())
            .then(|| self.config.launch.dir.clone().into())
    }
}
