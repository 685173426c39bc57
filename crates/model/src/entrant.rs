//! The engines of an event, and the builds that they play with.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::time_control::Timing;

/// One engine of an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, which is unique in the event.
    pub name: String,
    /// Tells this build from others of the same name in rating lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Whether it is a gauntlet's hero, which meets every engine that is not one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hero: bool,
    /// Whether its games are kept out of every table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
    /// The program that plays, and its limits. A player of imported games has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<Build>,
}

impl Entrant {
    /// Its name in rating lists: `mine@1.4`.
    pub fn rated_name(&self) -> String {
        match &self.version {
            Some(version) => format!("{}@{version}", self.name),
            None => self.name.clone(),
        }
    }
}

/// Everything that decides how an engine plays. Its games are comparable while this stays the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// A digest of `files`, or a built-in's name and version.
    pub fingerprint: String,
    /// The program, and the other files that decide how it plays.
    pub files: Vec<FileDigest>,
    /// The command's words after the program, with paths made relative.
    pub arguments: Vec<String>,
    /// The dialect that it speaks.
    pub protocol: String,
    /// The options that it is given.
    pub options: BTreeMap<String, String>,
    /// Its environment variables. The values may be secrets, so only their digests are kept.
    pub env: BTreeMap<String, String>,
    /// Its limit on resident memory, in bytes.
    pub memory: Option<u64>,
    /// Its limits on time.
    #[serde(flatten)]
    pub timing: Timing,
}

/// One file of an engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDigest {
    /// Its path from the engine's folder, or only its name if it lies outside that folder.
    pub file: String,
    /// The SHA-256 of its contents.
    pub sha256: String,
}
