//! Works out the event of a merged folder, when it changed between the folders that are merged.

use std::path::Path;

use agon_model::{Error, Event, FileError, Problem};
use agon_tournament::{JournalIndex, changes::differences_from_games};
use jiff::Timestamp;

use crate::{journal::Journal, journal_line::JournalLine};

/// The event that has the changes of every folder, so that an older copy undoes none.
pub struct MergedEvent<'a> {
    /// The journal that gives the engines and the schedule.
    pub largest: &'a JournalIndex,
    pub event: Event,
    changed: Option<Timestamp>,
    /// For each engine, the most times that a journal has seen it withdraw or come back.
    status_changes: Vec<u32>,
}

impl<'a> MergedEvent<'a> {
    /// The schedule is the largest one in `parts`, and the settings of the tables are those that
    /// were changed last. It is an error if any of `parts` has games that do not fit the result.
    pub fn of(parts: &'a [JournalIndex], out: &Path) -> Result<Self, Error> {
        let size = |part: &JournalIndex| {
            (part.player_count(), part.event().meeting_games(), part.rounds().len())
        };
        let changed = |part: &JournalIndex| part.history().changed;
        let largest = parts.iter().rev().max_by_key(|part| (size(part), changed(part)));
        let largest = largest
            .ok_or_else(|| FileError::bad_file(out, Problem::plain("holds no event yet")))?;
        let last =
            parts.iter().rev().max_by_key(|part| (changed(part), size(part))).unwrap_or(largest);

        let Event { tiebreaks, forfeit_score, score_cap, rated, anchor, .. } = last.event().clone();
        let mut event =
            Event { tiebreaks, forfeit_score, score_cap, rated, anchor, ..largest.event().clone() };
        let mut status_changes = Vec::new();
        for entrant in &mut event.engines {
            let name = &entrant.name;
            let most = parts.iter().map(|part| part.status_changes(name)).max().unwrap_or(0);
            status_changes.push(most);
            entrant.withdrawn = most % 2 == 1;
            // A folder that began after the engine withdrew has no build for it.
            let elsewhere =
                || parts.iter().find_map(|part| part.event().entrant(name)?.build.clone());
            entrant.build = entrant.build.take().or_else(elsewhere);
        }
        parts.iter().try_for_each(|part| check_fit(part, &event, largest))?;
        Ok(Self { largest, event, changed: changed(last), status_changes })
    }

    /// Appends the event, unless `journal` has it already.
    ///
    /// Each withdrawal and return that `journal` has missed gets a line too, so that a later merge
    /// knows a copy from before that return to be older.
    pub fn add_to(&self, journal: &mut Journal) -> Result<(), FileError> {
        let seen = |journal: &Journal, name: &str| journal.index().status_changes(name);
        let engines = || self.event.engines.iter().zip(&self.status_changes);
        while engines().any(|(entrant, &wanted)| seen(journal, &entrant.name) + 1 < wanted) {
            let mut between = self.event.clone();
            for (entrant, &wanted) in between.engines.iter_mut().zip(&self.status_changes) {
                entrant.withdrawn = wanted.min(seen(journal, &entrant.name) + 1) % 2 == 1;
            }
            journal.append(JournalLine::CopiedEvent(&between, self.changed))?;
        }
        let index = journal.index();
        if *index.event() != self.event || index.history().changed < self.changed {
            journal.append(JournalLine::CopiedEvent(&self.event, self.changed))?;
        }
        Ok(())
    }
}

fn check_fit(part: &JournalIndex, event: &Event, largest: &JournalIndex) -> Result<(), Error> {
    let mut differences = differences_from_games(part, event);
    if part.event().name != event.name {
        let name = &part.event().name;
        differences.insert(0, format!("the name was {name}, and is now {}", event.name));
    }
    if differences.is_empty() {
        return Ok(());
    }
    let other = match part.path() == largest.path() {
        true => "another folder".into(),
        false => largest.folder().display().to_string(),
    };
    Err(Error::refused(
        format!(
            "{} and {other} hold different events. From the first to the second:\n  - {}",
            part.folder().display(),
            differences.join("\n  - "),
        ),
        "Nothing was merged. Leave one out, or play it again with the other's event file and \
         engines; `agon ratings` rates different events together",
    ))
}
