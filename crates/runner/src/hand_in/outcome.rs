//! What came of a build, as it is kept in the build's folder.

use std::{fs, path::Path, time::Duration};

use agon_model::FileError;
use agon_process::Limits;
use agon_store::replace_file;
use serde::{Deserialize, Serialize};

use super::recipes::Start;

/// It is written last, so a folder without it holds a build that did not end.
const FILE: &str = "outcome.json";

#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// How to start the program, or why there is none, as a phrase that follows the entry's name.
    pub start: Result<Start, String>,
    /// Whether it failed because its Makefile calls a program that this machine lacks.
    pub lacks_tool: bool,
    /// What agon chose, as phrases such as "took bot.c as the program".
    pub remarks: Vec<String>,
    /// The commands and their output.
    pub log: String,
    /// What the build was allowed.
    pub time: Duration,
    pub limits: Limits,
}

impl Outcome {
    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        replace_file(&folder.join(FILE), |to| Ok(serde_json::to_writer_pretty(to, self)?))
    }

    /// Whether a build with this `time` and these `limits` would be allowed more. The limits follow
    /// what the machine has to spare, so a small rise does not count.
    pub fn was_allowed_less(&self, time: Duration, limits: Limits) -> bool {
        let each = |it: Limits| [it.memory, it.processes, it.disk].map(|it| it.unwrap_or(u64::MAX));
        let has_risen = |(then, now): (u64, u64)| now > then.saturating_add(then / 4);
        time > self.time || each(self.limits).into_iter().zip(each(limits)).any(has_risen)
    }
}
