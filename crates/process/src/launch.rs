//! How a program is started, and why that can fail.

use std::{collections::BTreeMap, ffi::OsString, io};

use serde::{Deserialize, Serialize};

use crate::limits::{Limits, Overrun};

/// How a process is started. Paths are `OsString`s, as they need not be UTF-8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The full path of the program.
    pub program: OsString,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// The folder that it runs in.
    pub dir: OsString,
    /// The variables that are added to the environment that it inherits.
    pub env: BTreeMap<String, String>,
    /// What its process tree may use.
    pub limits: Limits,
    /// Its sandbox, if it has one.
    pub sandbox: Option<Sandbox>,
}

/// What a sandboxed program may do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sandbox {
    /// Every file and folder that it may read and run.
    pub readable: Vec<OsString>,
    /// The folders that it may write, besides its scratch folder.
    pub writable: Vec<OsString>,
}

/// Why a program did not start.
#[derive(Debug, thiserror::Error)]
pub enum SpawnError {
    /// The program is at fault. The text is worded to follow the engine's name in a message.
    #[error("{0}")]
    Program(String),
    /// Its last process went past a limit, after it had answered.
    #[error("{0}")]
    Overrun(Overrun),
    /// The machine is at fault, as when it has no file descriptor or process to spare.
    #[error(transparent)]
    System(#[from] io::Error),
}
