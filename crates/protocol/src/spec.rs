use std::{collections::BTreeMap, ffi::OsString, path::PathBuf, time::Duration};

use agon_rules::GameName;
use serde::{Deserialize, Serialize};

use crate::Protocol;

/// The recipe for an engine, from which any number of its processes are started.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The `agon` program, which also serves as the keeper.
    pub agon: PathBuf,
    /// How its process is started.
    pub launch: Launch,
    /// The dialect that it speaks.
    pub protocol: Protocol,
    /// What it is told.
    pub setup: Setup,
    /// How long it may take over anything that is not on the clock.
    pub startup: Duration,
}

/// What a dialect must get across to an engine.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game.
    pub game: GameName,
    /// The options that the user gave.
    pub options: BTreeMap<String, String>,
    /// Whether some games start from a position that is not given as moves.
    pub has_set_positions: bool,
}

impl Setup {
    /// A game with no options, played from its start position.
    pub fn new(game: GameName) -> Self {
        Self { game, options: BTreeMap::new(), has_set_positions: false }
    }
}

/// How a process is started. Paths are `OsString`s, as they need not be UTF-8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The program's whole path.
    pub program: OsString,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// The folder that it runs in.
    pub dir: OsString,
    /// What is added to its environment.
    pub env: BTreeMap<String, String>,
    /// The most resident memory that its process tree may use, in bytes.
    pub memory: Option<u64>,
    /// What confines it.
    pub sandbox: Option<Sandbox>,
}

/// The confinement of an engine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sandbox {
    /// Every file and folder that it may read and run.
    pub readable: Vec<OsString>,
}
