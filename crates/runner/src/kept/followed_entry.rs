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

use agon_model::{Error, NoStart};
use agon_store::kept::KeptVersions;
use agon_tournament::format::league::{BuildState, LeagueEntry};

use super::{
    entry_changes::{EntryChanges, FailedEntry},
    snapshot::{Snapshot, why_no_copy},
    test_start::TestResult,
};
use crate::{
    resolve::ResolvedEntry,
    resolved_engine::{HandIn, Origin, Unfit},
};

/// Files that keep changing for this long are reported, and a run no longer waits for them.
const LONGEST_WRITING: Duration = Duration::from_secs(10);

/// A test that is running on a thread of its own.
pub type TestStart = JoinHandle<Result<TestResult, Error>>;

pub struct FollowedEntry {
    pub entry: LeagueEntry,
    /// If it has a sandbox, what it may read besides its own files.
    pub also_reads: Option<Vec<PathBuf>>,
    /// The build, or why it cannot be copied. It is `None` if the entry has withdrawn.
    build: Option<Result<Arc<Snapshot>, Unfit>>,
    /// What it is built from, if agon builds it.
    hand_in: Option<HandIn>,
    is_command: bool,
    stage: Stage,
    /// When its files began to change.
    since: Instant,
    /// A file that the last reading found to be changing.
    changing_file: Option<PathBuf>,
}

enum Stage {
    Changing,
    Complete,
    Trying(TestStart),
    Done,
}

impl FollowedEntry {
    /// An entry as a reading finds it, with nothing known of its build.
    pub fn new(read: ResolvedEntry) -> Self {
        let build =
            why_no_copy(&read).map(Err).or_else(|| Snapshot::of(&read).map(|it| Ok(it.into())));
        let hand_in = read.engine.as_ref().and_then(|engine| engine.hand_in.clone());
        let is_command = read.engine.is_some_and(|engine| engine.origin == Origin::Command);
        let entry =
            LeagueEntry { entrant: read.entrant, fixed: read.fixed, state: BuildState::Untried };
        let also_reads = read.also_reads;
        Self {
            entry,
            also_reads,
            build,
            hand_in,
            is_command,
            stage: Stage::Changing,
            since: Instant::now(),
            changing_file: None,
        }
    }

    pub fn has_build_of(&self, other: &Self) -> bool {
        self.build == other.build && self.entry.entrant.build == other.entry.entrant.build
    }

    /// Carries over what was known of the same build in the reading `before`.
    pub fn unchanged_since(mut self, before: Self, is_open: &dyn Fn(&Path) -> bool) -> Self {
        (self.stage, self.since, self.entry.state) =
            (before.stage, before.since, before.entry.state);
        if matches!(self.stage, Stage::Changing) {
            let copied = self.snapshot().into_iter().flat_map(|it| &it.sources);
            let mut files = copied.chain(self.hand_in.iter().flat_map(|it| &it.sources));
            self.changing_file = files.find(|file| is_open(file)).cloned();
            if self.changing_file.is_none() {
                self.stage = Stage::Complete;
            }
        }
        self
    }

    /// Begins to follow a build that the reading `before` did not have. It need not wait if it is
    /// kept just as it is, or has no files.
    pub fn changed_since(mut self, before: Option<Self>, kept: &KeptVersions) -> Self {
        if let Some(before) = before.filter(|before| !matches!(before.stage, Stage::Done)) {
            let both = self.snapshot().zip(before.snapshot());
            self.changing_file = both.and_then(|(now, then)| now.touched_since(then)).cloned();
            (self.since, self.entry.state) = (before.since, before.entry.state);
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

    /// Takes the next step, if one is due. `begin` starts a test, unless too many are running.
    pub fn advance(
        &mut self,
        changes: &mut EntryChanges,
        begin: &mut impl FnMut(&str, Arc<Snapshot>) -> Result<Option<TestStart>, Error>,
    ) -> Result<(), Error> {
        let is_late = self.is_awaited() && self.since.elapsed() > LONGEST_WRITING;
        match (mem::replace(&mut self.stage, Stage::Done), self.build.clone()) {
            (Stage::Changing, _) if is_late && let Some(file) = &self.changing_file => {
                let why = format!("is still being written ({})", file.display());
                self.fail(Unfit::at_start(why, String::new()), changes);
                self.stage = Stage::Changing;
            }
            (Stage::Complete, Some(Err(unfit))) => self.fail(unfit, changes),
            (Stage::Complete, Some(Ok(snapshot))) => {
                let test = begin(&self.entry.entrant.name, snapshot)?;
                self.stage = test.map_or(Stage::Complete, Stage::Trying);
            }
            (Stage::Trying(test), Some(Ok(snapshot))) if test.is_finished() => {
                let name = &self.entry.entrant.name;
                changes
                    .build_logs
                    .extend(self.hand_in.as_ref().map(|it| (name.clone(), it.log.clone())));
                let bug = |_| Error::halted("a test failed, which is a bug in agon", "report it");
                match test.join().map_err(bug)?? {
                    TestResult::Changed => self.stage = Stage::Changing,
                    TestResult::NoStart { why, log } => {
                        self.fail(Unfit::at_start(why, log), changes)
                    }
                    TestResult::Kept => {
                        self.entry.state = BuildState::Kept(snapshot.key.clone());
                        changes.failed.retain(|failed| failed.name != self.entry.entrant.name);
                        changes.renewed.push(self.entry.entrant.name.clone());
                        changes.is_changed = true;
                    }
                }
            }
            (stage, _) => self.stage = stage,
        }
        Ok(())
    }

    fn fail(&mut self, Unfit { cause, why, log }: Unfit, changes: &mut EntryChanges) {
        let name = self.entry.entrant.name.clone();
        self.entry.state =
            BuildState::Failed(NoStart { engine: name.clone(), why: why.clone(), cause });
        let may_lack_files = self.is_command && !log.is_empty();
        changes.failed.push(FailedEntry { name, cause, why, log, may_lack_files });
        changes.is_changed = true;
    }

    /// Waits for its test to end, so that the test's copy is deleted.
    pub fn end(self) {
        if let Stage::Trying(test) = self.stage {
            let _ = test.join();
        }
    }
}
