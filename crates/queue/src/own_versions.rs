//! The versions of a league that a worker can play: those in its own folder.
//!
//! The coordinator's event only says which name stands for which key. What is run comes from this
//! machine alone.

use std::path::Path;

use agon_model::{
    Error,
    units::{counted, listed},
};
use agon_process::StopFlag;
use agon_runner::{EntryChanges, Intake, Message, Plan, Roster};
use agon_tournament::JournalIndex;

/// Keeps the builds of a worker's entries, and finds the coordinator's versions among them.
pub struct OwnVersions {
    intake: Intake,
    folder: String,
    /// What has changed since the roster was last filled.
    changes: EntryChanges,
    /// The coordinator's versions that this machine lacks.
    pub missing: Vec<String>,
}

impl OwnVersions {
    /// Keeps the present builds of the entries of `plan` in the event's `folder`.
    pub fn open(
        plan: &Plan,
        folder: &Path,
        stop: &StopFlag,
        notify: &mut dyn FnMut(Message),
    ) -> Result<Self, Error> {
        let intake = Intake::new(plan, folder, None, &|_| true)?;
        let folder = folder.display().to_string();
        let mut own =
            Self { intake, folder, changes: EntryChanges::default(), missing: Vec::new() };
        let changes = own.intake.wait_for_entries(stop)?;
        own.note(changes, notify);
        Ok(own)
    }

    /// Keeps any build that has become complete.
    pub fn poll(&mut self, notify: &mut dyn FnMut(Message)) -> Result<(), Error> {
        let changes = self.intake.poll()?;
        self.note(changes, notify);
        Ok(())
    }

    fn note(&mut self, changes: EntryChanges, notify: &mut dyn FnMut(Message)) {
        self.changes.renewed.extend(changes.renewed);
        self.changes.renews_all |= changes.renews_all;
        let failed =
            changes.failed.iter().map(|it| format!("this machine's {} {}", it.name, it.why));
        let problem = changes.problem.map(|problem| problem.to_string());
        failed.chain(problem).map(Message::Warning).for_each(notify);
    }

    /// Adds to `roster` the versions of the coordinator's event that are here, and warns of any
    /// that have turned out to be missing.
    pub fn fill(&mut self, roster: &Roster, index: &JournalIndex, notify: &mut dyn FnMut(Message)) {
        let missing = roster.add_versions(index, &self.intake, &std::mem::take(&mut self.changes));
        let missing = Vec::from_iter(missing.into_iter().map(|(name, _)| name));
        let new =
            Vec::from_iter(missing.iter().filter(|it| self.missing.binary_search(it).is_err()));
        if !new.is_empty() {
            notify(Message::Warning(format!(
                "this worker lacks {}, and plays the others: {}. To add any, copy the \
                 coordinator's folder `versions` into {}",
                counted(new.len(), "version"),
                listed(&new, new.len()),
                self.folder
            )));
        }
        self.missing = missing;
        self.missing.sort_unstable();
    }
}
