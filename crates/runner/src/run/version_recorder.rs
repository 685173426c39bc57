//! Records a league's new versions in its journal, adds them to the roster, and tells the user.

use std::fs;

use agon_model::{
    Entrant, Error, PlayerChange, SettingsSource,
    units::{counted, listed},
};
use agon_process::StopFlag;
use agon_store::{Journal, JournalLine, log_files};
use agon_tournament::{JournalIndex, format::league::admit};
use jiff::Timestamp;

use super::{notice::Message, roster::Roster};
use crate::{
    kept::{EntryChanges, FailedEntry, Intake},
    plan::Plan,
};

/// The folder in a league's folder that holds the working copies.
const WORKING_COPIES: &str = "playing";

/// Keeps a league's journal and roster up to date with its entries.
pub struct VersionRecorder {
    intake: Intake,
    /// The number of versions that had no copy when that was last said.
    missing: usize,
    source: SettingsSource,
}

impl VersionRecorder {
    /// Reads the entries of the league whose locked journal has the `index`.
    pub fn open(plan: &Plan, index: &JournalIndex) -> Result<Self, Error> {
        let scratch = index.folder().join(WORKING_COPIES);
        // A run that was killed has left its copies. Nothing else of that name is agon's.
        for left in fs::read_dir(&scratch).into_iter().flatten().flatten() {
            if left.file_name().as_encoded_bytes().starts_with(b"agon-") {
                let _ = fs::remove_dir_all(left.path());
            }
        }
        let has_version = |name: &str| versions_of(index, name).any(|it| it.league.is_some());
        let intake = Intake::new(plan, index.folder(), Some(&scratch), &has_version)?;
        Ok(Self { intake, missing: 0, source: plan.source })
    }

    /// Waits until every entry has been tried, and records the new versions.
    pub fn wait_for_entries(
        &mut self,
        journal: &mut Journal,
        roster: &Roster,
    ) -> Result<Vec<Message>, Error> {
        let changes = self.intake.wait_for_entries(&StopFlag::default())?;
        let mut messages = self.record(&changes, journal, roster)?;
        messages.extend(self.unknown_names(journal.index()).map(Message::Warning));
        Ok(messages)
    }

    /// Records whatever has changed, without waiting. Returns whether the league's versions have
    /// changed, and what to tell the user.
    pub fn poll(
        &mut self,
        journal: &mut Journal,
        roster: &Roster,
    ) -> Result<(bool, Vec<Message>), Error> {
        let changes = self.intake.poll()?;
        let length = journal.index().read_to.offset;
        let messages = self.record(&changes, journal, roster)?;
        let is_renewed = changes.renews_all || !changes.renewed.is_empty();
        Ok((is_renewed || journal.index().read_to.offset > length, messages))
    }

    fn record(
        &mut self,
        entries: &EntryChanges,
        journal: &mut Journal,
        roster: &Roster,
    ) -> Result<Vec<Message>, Error> {
        let mut messages = Vec::from_iter(entries.problem.as_ref().map(|problem| {
            Message::Warning(format!("the league goes on with the entries that it had: {problem}"))
        }));
        if !entries.is_changed {
            return Ok(messages);
        }
        let changes = admit(journal.index(), &self.intake.entries(), Timestamp::now());
        messages.extend(describe(&changes, journal.index()).map(Message::Note));
        for change in &changes {
            journal.append(JournalLine::Versions(change))?;
        }
        journal.sync()?;
        let index = journal.index();
        for (name, log) in &entries.build_logs {
            log_files::save(index.folder(), &log_files::build_name(name), &log.clone().into())?;
        }
        for entry in &entries.failed {
            messages.push(Message::Warning(describe_failure(entry, index, self.source)?));
        }
        let missing = roster.add_versions(index, &self.intake, entries);
        if let Some((first, why)) = missing.first().filter(|_| missing.len() > self.missing) {
            let names = listed(missing.iter().map(|(name, _)| name), missing.len());
            messages.push(Message::Warning(format!(
                "{} can play no more, though the games count: {names}. {first} {why}",
                counted(missing.len(), "version")
            )));
        }
        self.missing = missing.len();
        Ok(messages)
    }

    /// A warning for the anchor and for each withdrawal, if it names nobody.
    fn unknown_names(&self, index: &JournalIndex) -> impl Iterator<Item = String> {
        let entries = self.intake.entries().into_iter().map(|entry| entry.entrant);
        let withdrawn = entries.filter(|it| it.withdrawn).map(|it| ("withdrawn", it.name));
        let anchor = index.event().anchor.clone().map(|(name, _)| ("the anchor", name));
        let is_unknown =
            |name: &str| index.player(name).is_none() && versions_of(index, name).next().is_none();
        withdrawn.chain(anchor).filter(move |(_, name)| is_unknown(name)).map(|(role, name)| {
            format!("`{name}` is {role}, but the league has no version of that name or player")
        })
    }
}

fn versions_of<'a>(index: &'a JournalIndex, player: &str) -> impl Iterator<Item = &'a Entrant> {
    index.event().engines.iter().filter(move |version| version.player() == player)
}

/// The current version of `player`, or else `player` itself, which may be a version's name.
pub fn current_version<'a>(index: &'a JournalIndex, player: &'a str) -> &'a str {
    versions_of(index, player).find(|it| it.is_current()).map_or(player, |it| &it.name)
}

/// A sentence on the versions that `changes` add to `index`, and one on those that they bring back.
fn describe(changes: &[PlayerChange], index: &JournalIndex) -> impl Iterator<Item = String> {
    let is_rung = |version: &Entrant| version.league.as_ref().is_some_and(|it| it.fixed.is_some());
    let versions = changes.iter().flat_map(|change| &change.versions);
    let current = versions.filter(|it| it.is_current() && !it.withdrawn && !is_rung(it));
    let (new, known): (Vec<_>, Vec<_>) = current.partition(|it| index.player(&it.name).is_none());
    [("New", new), ("Current again", known)]
        .into_iter()
        .filter(|(_, all)| !all.is_empty())
        .map(|(what, all)| format!("{what}: {}.", listed(all.iter().map(|it| &it.name), all.len())))
}

/// Saves the log of a build that failed, and words the warning.
fn describe_failure(
    entry: &FailedEntry,
    index: &JournalIndex,
    source: SettingsSource,
) -> Result<String, Error> {
    let FailedEntry { name, cause, why, log, may_lack_files } = entry;
    let mut warning = match current_version(index, name) {
        current if current == name => format!("{name} has no version yet: it {why}"),
        current => format!("{current} stays current, since the new build of {name} {why}"),
    };
    if !log.is_empty() {
        let path = log_files::save(
            index.folder(),
            &log_files::no_start_name(name, *cause),
            &log.clone().into(),
        )?;
        warning += &format!("; see {}", path.display());
    }
    if *may_lack_files {
        let files = source.name("files");
        warning += &format!(
            ". It ran from a copy: if it needs more files than its command names, give them in {files}"
        );
    }
    Ok(warning)
}
