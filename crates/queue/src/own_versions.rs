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
use agon_runner::{Intake, Message, News, Plan, Roster};
use agon_tournament::JournalIndex;

/// Keeps the builds of a worker's entries, and finds the coordinator's versions among them.
pub struct OwnVersions {
    intake: Intake,
    folder: String,
    /// The players of whom a build has been kept since the roster was last filled.
    renewed: Vec<String>,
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
        let mut own = Self { intake, folder, renewed: Vec::new(), missing: Vec::new() };
        let news = own.intake.settle(stop)?;
        own.note(news, notify);
        Ok(own)
    }

    /// Keeps any build that has become complete.
    pub fn poll(&mut self, notify: &mut dyn FnMut(Message)) -> Result<(), Error> {
        let news = self.intake.poll()?;
        self.note(news, notify);
        Ok(())
    }

    fn note(&mut self, news: News, notify: &mut dyn FnMut(Message)) {
        self.renewed.extend(news.kept);
        let failed = news.failed.iter().map(|it| format!("this machine's {} {}", it.name, it.why));
        let problem = news.problem.map(|problem| problem.to_string());
        failed.chain(problem).map(Message::Warning).for_each(notify);
    }

    /// Adds to `roster` the versions of the coordinator's event that are here, and warns of any
    /// that have turned out to be missing.
    pub fn fill(&mut self, roster: &Roster, index: &JournalIndex, notify: &mut dyn FnMut(Message)) {
        let missing = roster.add_versions(index, &self.intake, &std::mem::take(&mut self.renewed));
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
