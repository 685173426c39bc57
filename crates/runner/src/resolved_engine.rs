//! An engine whose program has been found on this machine.

use std::{path::PathBuf, sync::Arc, time::Duration};

use agon_engines::Builtin;
use agon_model::Timing;
use agon_protocol::EngineConfig;

use crate::fingerprint::EngineFiles;

/// One engine, ready to be started.
#[derive(Debug)]
pub struct ResolvedEngine {
    /// Its name in the event.
    pub name: String,
    /// How it is started and spoken to.
    pub config: Arc<EngineConfig>,
    /// Its time control.
    pub timing: Timing,
    /// The longest wall time of a move under a node, depth or processor limit, if the user set one.
    pub wall_limit: Option<Duration>,
    /// The digest by which the journal knows its build.
    pub fingerprint: String,
    pub(crate) files: EngineFiles,
    pub(crate) origin: Origin,
}

/// Where an engine comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Builtin(Builtin),
    /// A `command` of its own.
    Command,
    /// One of the folders of an `each`. A problem with it must not stop the others from playing.
    Submission,
}

impl ResolvedEngine {
    /// Whether it is known to answer at once, whatever time it is given.
    pub(crate) fn is_instant(&self) -> bool {
        matches!(self.origin, Origin::Builtin(Builtin::Random | Builtin::Greedy))
    }

    /// The folder that it runs in; none for a built-in.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        (!matches!(self.origin, Origin::Builtin(_))).then(|| self.config.launch.dir.clone().into())
    }
}
