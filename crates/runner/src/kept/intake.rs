//! Reads a league's entries again and again, and keeps each new build.

use std::{
    mem,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_model::{Entrant, Error, Problem};
use agon_process::{StopFlag, files_being_written};
use agon_store::kept::KeptVersions;
use agon_tournament::format::league::LeagueEntry;
use rustc_hash::FxHashMap;

use super::{
    entry_changes::EntryChanges, followed_entry::FollowedEntry, readings::Readings,
    settings::CopySettings, snapshot::text_of, test_start::try_and_keep,
};
use crate::{
    plan::Plan,
    resolve::{EntrySource, ResolvedEntry},
    resolved_engine::{Origin, ResolvedEngine},
    sandbox::check_sandboxes_of,
};

/// How long a build's files must stay untouched. It is also the least time between two readings.
const UNTOUCHED_TIME: Duration = Duration::from_secs(1);
/// The time between two readings is this many times what one takes, up to `LONGEST_INTERVAL`.
const INTERVAL_PER_READING: u32 = 500;
const LONGEST_INTERVAL: Duration = Duration::from_secs(5);
const TEST_POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A league's entries, and how far each has come on its way to being a version.
pub struct Intake {
    source: EntrySource,
    settings: CopySettings,
    kept: KeptVersions,
    most_tests: usize,
    /// Raised when the intake is dropped, to end the tests.
    stop: StopFlag,
    entries: Vec<FollowedEntry>,
    next_reading: Instant,
    readings: Readings,
    /// Why the last reading failed, and how many in a row have failed for that reason.
    failed_readings: Option<(Problem, u32)>,
    changes: EntryChanges,
}

impl Intake {
    /// Reads the entries of `plan`, whose versions are kept in the event's `folder`. Working copies
    /// go into `scratch`, or else into the system's folder for temporary files.
    ///
    /// A command that cannot be found is most likely a slip, so it is refused unless its player
    /// `has_version`.
    pub fn new(
        plan: &Plan,
        folder: &Path,
        scratch: Option<&Path>,
        has_version: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let source = plan.entry_source.clone();
        let mut settings = CopySettings::new(&source.agon, source.event.game, source.starts);
        settings.scratch = scratch.map(Into::into);
        let entries = source.read(None).map_err(Error::Refused)?;
        for ResolvedEntry { entrant, engine, problem, .. } in &entries {
            let is_command = engine.as_ref().is_some_and(|it| it.origin == Origin::Command);
            if let Some(problem) =
                problem.as_ref().filter(|_| is_command && !has_version(&entrant.name))
            {
                return Err(Error::Refused(source.locate(problem.clone())));
            }
        }
        let mut intake = Self {
            source,
            settings,
            kept: KeptVersions::of(folder),
            most_tests: plan.concurrency.max(2),
            stop: StopFlag::default(),
            entries: Vec::new(),
            next_reading: Instant::now() + UNTOUCHED_TIME,
            readings: Readings::default(),
            failed_readings: None,
            changes: EntryChanges::default(),
        };
        intake.kept.remove_stale_drafts();
        let entries = intake.check_sandboxes(entries).map_err(Error::Refused)?;
        intake.follow(entries);
        Ok(intake)
    }

    /// Waits until every entry's build is a version or has failed, or until `stop` is raised.
    pub fn wait_for_entries(&mut self, stop: &StopFlag) -> Result<EntryChanges, Error> {
        self.advance()?;
        while self.entries.iter().any(FollowedEntry::is_awaited) && !stop.is_raised() {
            thread::sleep(TEST_POLL_INTERVAL);
            self.read_if_due();
            self.advance()?;
        }
        Ok(EntryChanges { is_changed: true, ..mem::take(&mut self.changes) })
    }

    /// Does what is due without waiting. This is cheap enough to call often.
    pub fn poll(&mut self) -> Result<EntryChanges, Error> {
        self.read_if_due();
        self.advance().map(|()| mem::take(&mut self.changes))
    }

    /// The entries, and what has become of their builds.
    pub fn entries(&self) -> Vec<LeagueEntry> {
        self.entries.iter().map(|followed| followed.entry.clone()).collect()
    }

    /// The engine of a league's `version`. An error is a phrase that follows its name.
    pub fn engine(&self, version: &Entrant) -> Result<ResolvedEngine, String> {
        let key = version.league.as_ref().map_or("", |version| &version.key);
        let mut manifest =
            self.kept.read(key).map_err(|error| format!("has no whole copy: {error}"))?;
        if let Some(sandbox) = self.sandbox_of(version.player()) {
            manifest.sandbox = sandbox;
        }
        // The version keeps the fingerprint that it arrived with, whatever its interpreter is now.
        let engine = self.settings.kept_engine(&version.name, &manifest, &self.kept)?;
        let fingerprint = version.build.as_ref().unwrap_or(&manifest.build).fingerprint.clone();
        Ok(ResolvedEngine { fingerprint, ..engine })
    }

    /// The sandbox that the entries now give the versions of `player`, if they say.
    ///
    /// That is its entry's own. With no entry, it may read only what every sandboxed entry may.
    fn sandbox_of(&self, player: &str) -> Option<Option<Vec<String>>> {
        let as_text = |paths: &Vec<PathBuf>| paths.iter().map(|path| text_of(path)).collect();
        if let Some(owner) = self.entries.iter().find(|it| it.entry.entrant.name == player) {
            return Some(owner.also_reads.as_ref().map(as_text));
        }
        let mut all = self.entries.iter().filter_map(|entry| entry.also_reads.as_ref());
        let mut shared = all.next()?.clone();
        all.for_each(|paths| shared.retain(|path| paths.contains(path)));
        Some(Some(as_text(&shared)))
    }

    fn read_if_due(&mut self) {
        if Instant::now() >= self.next_reading {
            self.readings.begin(&self.source, &self.stop);
        }
        let Some((entries, time)) = self.readings.take_ended() else { return };
        match entries.and_then(|entries| self.check_sandboxes(entries)) {
            Ok(entries) => {
                self.failed_readings = None;
                self.follow(entries);
            }
            Err(problem) => {
                let before = self.failed_readings.take().filter(|(known, _)| *known == problem);
                let count = before.map_or(1, |(_, count)| count.saturating_add(1));
                // One failure may be that of a file that is being saved.
                self.changes.problem =
                    self.changes.problem.take().or((count == 2).then(|| problem.clone()));
                self.failed_readings = Some((problem, count));
            }
        }
        let interval = match self.entries.iter().any(FollowedEntry::is_awaited) {
            true => UNTOUCHED_TIME,
            false => (time * INTERVAL_PER_READING).clamp(UNTOUCHED_TIME, LONGEST_INTERVAL),
        };
        self.next_reading = Instant::now() + interval;
    }

    /// Refuses `entries` if a sandbox would show too much. That can change with each new entry.
    fn check_sandboxes(&self, entries: Vec<ResolvedEntry>) -> Result<Vec<ResolvedEntry>, Problem> {
        let is_known = |(read, known): (&ResolvedEntry, &FollowedEntry)| {
            read.entrant == known.entry.entrant && read.also_reads == known.also_reads
        };
        if entries.len() != self.entries.len() || !entries.iter().zip(&self.entries).all(is_known) {
            let engines = entries.iter().filter_map(|entry| entry.engine.as_ref());
            check_sandboxes_of(engines, self.kept.folder().parent())?;
        }
        Ok(entries)
    }

    /// Compares a new reading of the entries with the last.
    fn follow(&mut self, entries: Vec<ResolvedEntry>) {
        let known = self.entries();
        let before = self.entries.drain(..).map(|it| (it.entry.entrant.name.clone(), it));
        let mut before = FxHashMap::from_iter(before);
        let is_open = files_being_written();
        for entry in entries {
            let before = before.remove(&entry.entrant.name);
            if entry.is_pending {
                self.entries.extend(before);
                continue;
            }
            let read = FollowedEntry::new(entry);
            self.changes.renews_all |=
                before.as_ref().is_some_and(|it| it.also_reads != read.also_reads);
            self.entries.push(match before {
                Some(before) if before.has_build_of(&read) => {
                    read.unchanged_since(before, &is_open)
                }
                before => read.changed_since(before, &self.kept),
            });
        }
        self.changes.is_changed |=
            self.changes.renews_all || !self.entries.iter().map(|it| &it.entry).eq(&known);
    }

    /// Collects the tests that have ended, and begins those that can begin.
    fn advance(&mut self) -> Result<(), Error> {
        let mut tests = self.entries.iter().filter(|entry| entry.is_being_tried()).count();
        let begin = &mut |name: &str, snapshot: Arc<_>| {
            if tests >= self.most_tests {
                return Ok(None);
            }
            tests += 1;
            let (name, stop) = (name.to_owned(), self.stop.clone());
            let (settings, kept) = (self.settings.clone(), self.kept.clone());
            let test = move || try_and_keep(&name, &snapshot, &settings, &kept, &stop);
            thread::Builder::new().spawn(test).map(Some).map_err(|cause| {
                Error::halted(format!("cannot start a thread: {cause}"), "lower --concurrency")
            })
        };
        self.entries.iter_mut().try_for_each(|entry| entry.advance(&mut self.changes, begin))
    }
}

impl Drop for Intake {
    fn drop(&mut self) {
        self.stop.raise();
        self.entries.drain(..).for_each(FollowedEntry::end);
    }
}
