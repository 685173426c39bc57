//! Everything that is needed to start a kept version again.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use agon_model::Build;
use serde::{Deserialize, Serialize};

use super::stored_path;

/// One version's files, and how it is started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version's build.
    pub build: Build,
    /// What is run.
    pub program: KeptProgram,
    /// The program's arguments, as they were typed.
    pub arguments: Vec<String>,
    /// The options, in the order in which they are sent.
    pub options: Vec<(String, String)>,
    /// The environment variables with their values.
    pub env: BTreeMap<String, String>,
    /// The innermost folder that held all the files and `dir`. The other paths start here.
    #[serde(with = "stored_path")]
    pub root: PathBuf,
    /// The folder that the engine runs in.
    #[serde(with = "stored_path")]
    pub dir: PathBuf,
    /// The files.
    pub files: Vec<KeptFile>,
    /// The limit on starting, in milliseconds.
    pub startup_ms: u64,
    /// The `wall_limit`, in milliseconds.
    pub wall_limit_ms: Option<u64>,
    /// Whether it gets a new process for each game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub restart: bool,
    /// The limit on its processes and threads, unless that is the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub processes: Option<u64>,
    /// The limit on the bytes that it writes, unless that is the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disk: Option<u64>,
    /// If it has a sandbox, what it may read besides its own files.
    pub sandbox: Option<Vec<String>>,
}

/// The program of a kept version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KeptProgram {
    /// The built-in engine of this name.
    Builtin(String),
    /// An interpreter, which is not copied: a name to look up on `PATH`, or a full path.
    Interpreter(String),
    /// One of the version's files.
    File(#[serde(with = "stored_path")] PathBuf),
}

/// One file of a kept version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptFile {
    /// Its path from the manifest's root.
    #[serde(with = "stored_path")]
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// The SHA-256 of its contents, which is the name of its copy.
    pub sha256: String,
    /// Whether it can be run.
    pub executable: bool,
}

impl Manifest {
    /// Whether every path stays inside the root, so that a damaged manifest cannot make agon write
    /// elsewhere.
    pub(super) fn is_sound(&self) -> bool {
        let is_inside =
            |path: &Path| path.components().all(|it| matches!(it, Component::Normal(_)));
        is_inside(&self.dir)
            && self.files.iter().all(|file| is_inside(&file.path) && is_digest(&file.sha256))
    }
}

/// Whether `text` is hexadecimal, and so is safe as a file's name.
pub(super) fn is_digest(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
