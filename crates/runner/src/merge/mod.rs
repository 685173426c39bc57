//! Joins folders of one event. The order in which they are given makes no difference.

mod choice;
mod missing;
mod rulings;

use std::{
    fs,
    path::{Path, PathBuf},
};

use agon_record::{
    Error as FileError, Event, Format, Games, JOURNAL, Journal, Ledger, Line, Source,
};
pub use missing::missing;
use rustc_hash::FxHashSet;

use self::{choice::Choice, rulings::Rulings};
use crate::{Error, changes, log};

/// What a merge came to.
pub struct Merged {
    /// The journal that holds it all, still locked.
    pub journal: Journal,
    /// The folders that were read.
    pub folders: Vec<PathBuf>,
    /// The games that the journal gained.
    pub added: usize,
    /// The games that were dropped, as repeats or by a ruling.
    pub dropped: usize,
}

/// Adds to the folder `out` all that it lacks of `sources`: events' folders, or folders of those.
/// Nothing is written unless they all hold one event.
pub fn merge(sources: &[PathBuf], out: &Path) -> Result<Merged, Error> {
    let journal = out.join(JOURNAL).exists().then(|| Journal::open(out)).transpose()?;
    let is_begun = journal.as_ref().is_some_and(|journal| journal.ledger().seats() > 0);
    let folders = folders(sources, out)?;
    // What `out` holds comes first, and so wins every tie.
    let all = is_begun.then_some(out).into_iter().chain(folders.iter().map(PathBuf::as_path));
    let parts: Vec<Ledger> = all.map(Ledger::read).collect::<Result<_, _>>()?;
    if let Some(odd) = parts.iter().find(|part| part.event().format == Format::Imported) {
        let message = "holds imported games; to join those, give `agon import` all their files";
        return Err(FileError::in_file(odd.folder(), message).into());
    }
    let event = widest_event(&parts, out)?;
    let rounds = parts.iter().map(Ledger::rounds).max_by_key(|all| all.len()).unwrap_or_default();
    if let Some(odd) = parts.iter().find(|part| !rounds.starts_with(part.rounds())) {
        let message = "has its Swiss rounds drawn otherwise than another folder; leave one out";
        return Err(FileError::in_file(odd.folder(), message).into());
    }
    let rulings = Rulings::of(&parts);
    let choice = Choice::among(&parts, &rulings, is_begun)?;

    let mut journal = journal.map_or_else(|| Journal::open(out), Ok)?;
    if journal.ledger().event() != event {
        journal.append(Line::Event(event))?;
    }
    for round in &rounds[journal.ledger().rounds().len()..] {
        journal.append(Line::Round(round))?;
    }
    rulings.add_before_games(&mut journal)?;
    let added = add_games(&parts, &choice, &mut journal)?;
    rulings.add_after_games(&mut journal)?;
    journal.sync()?;

    let given: usize = parts[is_begun.into()..].iter().map(|part| part.entries().len()).sum();
    Ok(Merged { journal, folders, added, dropped: given.saturating_sub(added) })
}

/// The events' folders that `sources` stand for, each once and in a fixed order, without `out`.
fn folders(sources: &[PathBuf], out: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut folders = Vec::new();
    for source in sources {
        let found = match source.parent() {
            Some(folder) if source.ends_with(JOURNAL) => vec![Path::new(".").join(folder)],
            _ if source.join(JOURNAL).exists() => vec![source.clone()],
            _ if source.is_file() => Vec::new(),
            _ => Source::event_folders(source)?,
        };
        if found.is_empty() {
            let message = "holds no event; give folders that `agon run` wrote, or the one above";
            return Err(FileError::in_file(source, message));
        }
        for folder in found {
            folders.push((folder.canonicalize().map_err(FileError::reading(&folder))?, folder));
        }
    }
    folders.sort();
    folders.dedup_by(|a, b| a.0 == b.0);
    let out = out.canonicalize().ok();
    folders.retain(|(whole, _)| Some(whole) != out.as_ref());
    Ok(folders.into_iter().map(|(_, folder)| folder).collect())
}

/// The event with the most engines and pairs, if the games of every part belong to it.
fn widest_event<'a>(parts: &'a [Ledger], out: &Path) -> Result<&'a Event, Error> {
    let width = |part: &&Ledger| {
        let event = part.event();
        let withdrawn = event.engines.len() - event.field().count();
        (event.engines.len(), event.pairs, withdrawn, part.rounds().len())
    };
    let widest = parts.iter().rev().max_by_key(width);
    let widest = widest.ok_or_else(|| FileError::in_file(out, "holds no event yet"))?;
    let event = widest.event();
    for part in parts {
        let mut differences = changes::from_games(part, event);
        if part.event().name != event.name {
            let name = &part.event().name;
            differences.insert(0, format!("the name was {name}, and is now {}", event.name));
        }
        if !differences.is_empty() {
            return Err(Error::Refused(format!(
                "{0} and {1} hold different events. From the first to the second:\n  - {2}\n\
                 Nothing was merged. Leave one out, or play it again with the other's event file \
                 and engines; `agon ratings` rates different events together",
                part.folder().display(),
                widest.folder().display(),
                differences.join("\n  - "),
            )));
        }
    }
    Ok(event)
}

/// Appends the chosen games that `journal` lacks, with their logs, and counts them.
fn add_games(parts: &[Ledger], choice: &Choice, journal: &mut Journal) -> Result<usize, FileError> {
    let out = journal.ledger().folder().to_owned();
    let held = FxHashSet::from_iter(journal.ledger().entries().iter().map(|entry| entry.key));
    let mut added = 0;
    for (index, part) in parts.iter().enumerate() {
        let copy_log = |name: &str| match fs::read(log::path(part.folder(), name)) {
            Ok(text) if fs::read(log::path(&out, name)).ok().as_ref() != Some(&text) => {
                log::save(&out, name, &String::from_utf8_lossy(&text)).map(drop)
            }
            _ => Ok(()),
        };
        let mut games = Games::of(part)?;
        for entry in choice.of_part(index) {
            let id = part.id(entry.key);
            if journal.ledger().key(&id).is_some_and(|key| !held.contains(&key)) {
                copy_log(&id.to_string())?;
                journal.append(Line::Game(&games.as_played(entry)?))?;
                added += 1;
            }
        }
        let starts = part.event().engines.iter().map(|engine| log::start_name(&engine.name));
        starts.filter(|name| !log::path(&out, name).exists()).try_for_each(|n| copy_log(&n))?;
    }
    Ok(added)
}
