//! One entry of a league, on its way from changed files to a version.
//!
//! A build is complete when two readings of the entry find its files untouched, and no process has
//! any of them open for writing. It is then tried, and kept if it starts.

use std::{
    mem,
    path::{Path, PathBuf},
    sync::Arc,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use agon_model::Error;
use agon_store::kept::KeptVersions;
use agon_tournament::format::league::{BuildState, Entry};

use super::{
    news::{FailedEntry, News},
    snapshot::{Snapshot, unreadable},
    trial::Verdict,
};
use crate::{resolve::ResolvedEntry, resolved_engine::Origin};

/// Files that keep changing for this long are reported, and a run no longer waits for them.
const LONGEST_WRITING: Duration = Duration::from_secs(10);

/// A trial that is running on a thread of its own.
pub type Trial = JoinHandle<Result<Verdict, Error>>;

pub struct FollowedEntry {
    pub entry: Entry,
    /// If it has a sandbox, what it may read besides its own files.
    pub also_reads: Option<Vec<PathBuf>>,
    /// The build, or why it cannot be copied. It is `None` if the entry has withdrawn.
    build: Option<Result<Arc<Snapshot>, String>>,
    is_command: bool,
    stage: Stage,
    /// When its files began to change.
    since: Instant,
}

enum Stage {
    Changing,
    Complete,
    Trying(Trial),
    Done,
}

impl FollowedEntry {
    /// An entry as a reading finds it, with nothing known of its build.
    pub fn new(read: ResolvedEntry) -> Self {
        let build = match &read.problem {
            Some(problem) => Some(Err(unreadable(&problem.problem))),
            None => Snapshot::of(&read).map(|snapshot| Ok(snapshot.into())),
        };
        let is_command = read.engine.is_some_and(|engine| engine.origin == Origin::Command);
        let entry = Entry { entrant: read.entrant, fixed: read.fixed, state: BuildState::Untried };
        let also_reads = read.also_reads;
        Self { entry, also_reads, build, is_command, stage: Stage::Changing, since: Instant::now() }
    }

    /// Carries over what was known of the entry `before` this reading.
    pub fn after(
        mut self,
        before: Option<Self>,
        kept: &KeptVersions,
        is_being_written: &dyn Fn(&Path) -> bool,
    ) -> Self {
        match before {
            Some(before) if before.build == self.build => {
                (self.stage, self.since) = (before.stage, before.since);
                self.entry.state = before.entry.state;
                let mut files = self.snapshot().into_iter().flat_map(|it| &it.sources);
                if matches!(self.stage, Stage::Changing) && !files.any(|it| is_being_written(it)) {
                    self.stage = Stage::Complete;
                }
                return self;
            }
            Some(before) if !matches!(before.stage, Stage::Done) => {
                (self.since, self.entry.state) = (before.since, before.entry.state);
            }
            _ => {}
        }
        let is_kept = |it: &Snapshot| kept.read(&it.key).is_ok_and(|kept| kept == it.manifest);
        match &self.build {
            None => self.stage = Stage::Done,
            Some(Ok(it)) if is_kept(it) => {
                (self.stage, self.entry.state) = (Stage::Done, BuildState::Kept(it.key.clone()));
            }
            Some(Ok(it)) if it.manifest.build.files.is_empty() => self.stage = Stage::Complete,
            Some(_) => {}
        }
        self
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        self.build.as_ref()?.as_deref().ok()
    }

    /// Whether more is soon to be known about its build.
    pub fn is_awaited(&self) -> bool {
        match self.stage {
            Stage::Changing => self.entry.state == BuildState::Untried,
            Stage::Complete | Stage::Trying(_) => true,
            Stage::Done => false,
        }
    }

    pub fn is_being_tried(&self) -> bool {
        matches!(self.stage, Stage::Trying(_))
    }

    /// Takes the next step, if one is due. `begin` starts a trial, unless too many are running.
    pub fn advance(
        &mut self,
        news: &mut News,
        begin: &mut impl FnMut(&str, Arc<Snapshot>) -> Result<Option<Trial>, Error>,
    ) -> Result<(), Error> {
        let is_late = self.is_awaited() && self.since.elapsed() > LONGEST_WRITING;
        match (mem::replace(&mut self.stage, Stage::Done), self.build.clone()) {
            (Stage::Changing, _) if is_late => {
                self.fail("is still being written".into(), String::new(), news);
                self.stage = Stage::Changing;
            }
            (Stage::Complete, Some(Err(why))) => self.fail(why, String::new(), news),
            (Stage::Complete, Some(Ok(snapshot))) => {
                let trial = begin(&self.entry.entrant.name, snapshot)?;
                self.stage = trial.map_or(Stage::Complete, Stage::Trying);
            }
            (Stage::Trying(trial), Some(Ok(snapshot))) if trial.is_finished() => {
                let bug = |_| Error::halted("a trial failed, which is a bug in agon", "report it");
                match trial.join().map_err(bug)?? {
                    Verdict::Changed => self.stage = Stage::Changing,
                    Verdict::NoStart { why, log } => self.fail(why, log, news),
                    Verdict::Kept => {
                        self.entry.state = BuildState::Kept(snapshot.key.clone());
                        news.failed.retain(|failed| failed.name != self.entry.entrant.name);
                        news.kept.push(self.entry.entrant.name.clone());
                        news.is_changed = true;
                    }
                }
            }
            (stage, _) => self.stage = stage,
        }
        Ok(())
    }

    fn fail(&mut self, why: String, log: String, news: &mut News) {
        self.entry.state = BuildState::Failed(why.clone());
        let may_lack_files = self.is_command && !log.is_empty();
        let name = self.entry.entrant.name.clone();
        news.failed.push(FailedEntry { name, why, log, may_lack_files });
        news.is_changed = true;
    }

    /// Waits for its trial to end, so that the trial's copy is deleted.
    pub fn end(self) {
        if let Stage::Trying(trial) = self.stage {
            let _ = trial.join();
        }
    }
}
