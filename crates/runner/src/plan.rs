use std::{path::PathBuf, sync::Arc, time::Duration};

use agon_engines::Builtin;
use agon_protocol::Spec;
use agon_record::{Event, Timing};

use crate::{Book, Venue, fingerprint::Files};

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
    /// Whether each running game gets cores of its own.
    pub pin: bool,
    /// Where the games are played.
    pub venue: Venue,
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
    Builtin(Builtin),
    /// A `command` of its own.
    Command,
    /// One of the folders of an `each`. What is wrong with it must not hold up the others.
    Submission,
}

impl Contestant {
    /// Whether it is known to answer at once, whatever time it is given.
    pub(crate) fn is_instant(&self) -> bool {
        matches!(self.origin, Origin::Builtin(Builtin::Random | Builtin::Greedy))
    }

    /// The folder that it runs in; none for a built-in.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        (!matches!(self.origin, Origin::Builtin(_))).then(|| self.spec.launch.dir.clone().into())
    }
}
