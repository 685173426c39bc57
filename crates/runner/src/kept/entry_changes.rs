//! What has happened to a league's entries.

use agon_model::{NoStartCause, Problem};

/// What has happened since the entries were last asked about.
#[derive(Default)]
pub struct EntryChanges {
    /// Whether any entry may have changed.
    pub is_changed: bool,
    /// The players of whom a build has been kept, for the first time or anew.
    pub renewed: Vec<String>,
    /// Whether a sandbox has changed, which may concern any version.
    pub renews_all: bool,
    /// The entries whose builds have turned out not to be versions.
    pub failed: Vec<FailedEntry>,
    /// The name of each hand-in of which a build has been tried, and the log of that build.
    pub build_logs: Vec<(String, String)>,
    /// Why the entries cannot be read.
    pub problem: Option<Problem>,
}

impl EntryChanges {
    /// Whether the versions of `player` must be read again.
    pub fn renews(&self, player: &str) -> bool {
        self.renews_all || self.renewed.iter().any(|name| name == player)
    }
}

/// An entry whose build is not a version.
pub struct FailedEntry {
    /// The entry's name.
    pub name: String,
    /// The step at which it failed.
    pub cause: NoStartCause,
    /// The reason, as a phrase that follows the name.
    pub why: String,
    /// The text for the log of its failed start. It is empty if it was not started.
    pub log: String,
    /// Whether its copy had only the files that the user named, and so may have lacked some.
    pub may_lack_files: bool,
}
