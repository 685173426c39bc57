use std::{path::PathBuf, sync::Arc, time::Duration};

use agon_protocol::Spec;
use agon_record::{Event, Timing};

use crate::{Book, fingerprint::Files};

/// A valid event file: the event, and how to run it on this machine.
pub struct Plan {
    /// What the journal stores.
    pub event: Event,
    /// The engines that have not withdrawn, in the order of the file.
    pub contestants: Vec<Contestant>,
    /// The openings.
    pub book: Book,
    /// The games that are played at once.
    pub concurrency: usize,
    /// Whether every game gets a log, and not only the forfeits.
    pub logs_all: bool,
    /// What is doubtful about the file, a sentence for each.
    pub warnings: Vec<String>,
}

/// One engine, ready to be started.
#[derive(Debug)]
pub struct Contestant {
    /// Its name in the event.
    pub name: String,
    /// How it is started and spoken to.
    pub spec: Arc<Spec>,
    /// Its time control.
    pub timing: Timing,
    /// The most that a move may take where the wall clock is not what is charged, if the user says.
    pub wall_limit: Option<Duration>,
    /// What the journal knows its build by.
    pub fingerprint: String,
    pub(crate) files: Files,
    pub(crate) origin: Origin,
}

/// Where an engine comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Builtin(agon_engines::Builtin),
    /// A `command` of its own.
    Command,
    /// One of the folders of an `each`. What is wrong with it must not hold up the others.
    Submission,
}

impl Contestant {
    /// The folder that it runs in; none for a built-in.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        (!matches!(self.origin, Origin::Builtin(_))).then(|| self.spec.launch.dir.clone().into())
    }
}
