//! Reads a league's entries again and again, and keeps each new build.

use std::{
    cell::LazyCell,
    mem,
    path::Path,
    slice,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_model::{Entrant, Error, Problem};
use agon_process::{StopFlag, files_being_written};
use agon_store::kept::KeptVersions;
use agon_tournament::format::league::Entry;
use rustc_hash::FxHashMap;

use super::{
    followed_entry::FollowedEntry, news::News, settings::CopySettings, snapshot::text_of,
    trial::try_and_keep,
};
use crate::{
    plan::Plan,
    resolve::{EntrySource, ResolvedEntry},
    resolved_engine::{Origin, ResolvedEngine},
    sandbox::check_sandboxes_of,
};

/// How long a build's files must stay untouched. It is also the least time between two readings.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// The time between two readings is this many times what one takes, up to `LONGEST_INTERVAL`.
const INTERVAL_PER_READING: u32 = 500;
const LONGEST_INTERVAL: Duration = Duration::from_secs(5);
const TRIAL_POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A league's entries, and how far each has come on its way to being a version.
pub struct Intake {
    source: EntrySource,
    settings: CopySettings,
    kept: KeptVersions,
    most_trials: usize,
    /// Raised when the intake is dropped, to end the trials.
    stop: StopFlag,
    entries: Vec<FollowedEntry>,
    next_reading: Instant,
    /// Why the last reading failed, and how many in a row have failed for that reason.
    failed_readings: Option<(Problem, u32)>,
    news: News,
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
        let entries = source.read().map_err(Error::Refused)?;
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
            most_trials: plan.concurrency.max(2),
            stop: StopFlag::default(),
            entries: Vec::new(),
            next_reading: Instant::now() + SETTLING_TIME,
            failed_readings: None,
            news: News::default(),
        };
        intake.kept.remove_stale_drafts();
        let entries = intake.check_sandboxes(entries).map_err(Error::Refused)?;
        intake.follow(entries);
        Ok(intake)
    }

    /// Waits until every entry's build is a version or has failed, or until `stop` is raised.
    pub fn settle(&mut self, stop: &StopFlag) -> Result<News, Error> {
        self.advance()?;
        while self.entries.iter().any(FollowedEntry::is_awaited) && !stop.is_raised() {
            thread::sleep(TRIAL_POLL_INTERVAL);
            self.read_if_due();
            self.advance()?;
        }
        Ok(News { is_changed: true, ..mem::take(&mut self.news) })
    }

    /// Does what is due without waiting. This is cheap enough to call often.
    pub fn poll(&mut self) -> Result<News, Error> {
        self.read_if_due();
        self.advance().map(|()| mem::take(&mut self.news))
    }

    /// The entries, and what has become of their builds.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries.iter().map(|followed| followed.entry.clone()).collect()
    }

    /// The engine of a league's `version`. An error is a phrase that follows its name.
    pub fn engine(&self, version: &Entrant) -> Result<ResolvedEngine, String> {
        let key = version.league.as_ref().map_or("", |version| &version.key);
        let mut manifest =
            self.kept.read(key).map_err(|error| format!("has no whole copy: {error}"))?;
        // A version that was kept before its league had a sandbox gets one too.
        let owner = self.entries.iter().find(|it| it.entry.entrant.name == version.player());
        let mut entries = owner.map_or(&self.entries[..], slice::from_ref).iter();
        let also_reads = entries.find_map(|entry| entry.also_reads.as_ref());
        let sandbox = also_reads.map(|paths| paths.iter().map(|path| text_of(path)).collect());
        manifest.sandbox = manifest.sandbox.or(sandbox);
        // The version keeps the fingerprint that it arrived with, whatever its interpreter is now.
        let engine = self.settings.kept_engine(&version.name, &manifest, &self.kept)?;
        let fingerprint = version.build.as_ref().unwrap_or(&manifest.build).fingerprint.clone();
        Ok(ResolvedEngine { fingerprint, ..engine })
    }

    fn read_if_due(&mut self) {
        let began = Instant::now();
        if began < self.next_reading {
            return;
        }
        match self.source.read().and_then(|entries| self.check_sandboxes(entries)) {
            Ok(entries) => {
                self.failed_readings = None;
                self.follow(entries);
            }
            Err(problem) => {
                let before = self.failed_readings.take().filter(|(known, _)| *known == problem);
                let count = before.map_or(1, |(_, count)| count.saturating_add(1));
                // One failure may be that of a file that is being saved.
                self.news.problem =
                    self.news.problem.take().or((count == 2).then(|| problem.clone()));
                self.failed_readings = Some((problem, count));
            }
        }
        let interval = match self.entries.iter().any(FollowedEntry::is_awaited) {
            true => SETTLING_TIME,
            false => {
                (began.elapsed() * INTERVAL_PER_READING).clamp(SETTLING_TIME, LONGEST_INTERVAL)
            }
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
        let being_written = LazyCell::new(files_being_written);
        let is_open = |path: &Path| path.canonicalize().is_ok_and(|it| being_written.contains(&it));
        for entry in entries {
            let before = before.remove(&entry.entrant.name);
            self.entries.push(FollowedEntry::new(entry).after(before, &self.kept, &is_open));
        }
        self.news.is_changed |= !self.entries.iter().map(|it| &it.entry).eq(&known);
    }

    /// Collects the trials that have ended, and begins those that can begin.
    fn advance(&mut self) -> Result<(), Error> {
        let mut trials = self.entries.iter().filter(|entry| entry.is_being_tried()).count();
        let begin = &mut |name: &str, snapshot: Arc<_>| {
            if trials >= self.most_trials {
                return Ok(None);
            }
            trials += 1;
            let (name, stop) = (name.to_owned(), self.stop.clone());
            let (settings, kept) = (self.settings.clone(), self.kept.clone());
            let trial = move || try_and_keep(&name, &snapshot, &settings, &kept, &stop);
            thread::Builder::new().spawn(trial).map(Some).map_err(|cause| {
                Error::halted(format!("cannot start a thread: {cause}"), "lower --concurrency")
            })
        };
        self.entries.iter_mut().try_for_each(|entry| entry.advance(&mut self.news, begin))
    }
}

impl Drop for Intake {
    fn drop(&mut self) {
        self.stop.raise();
        self.entries.drain(..).for_each(FollowedEntry::end);
    }
}
