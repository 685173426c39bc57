//! Checks that some folders hold one event, and adds their games to one journal.

use std::path::{Path, PathBuf};

use agon_model::{Error, FileError};
use agon_process::real_path;
use agon_tournament::{
    JournalIndex,
    format::{properties_of, tuned_options},
    undone_by_games,
};
use rustc_hash::FxHashSet;

use super::{chosen_games::ChosenGames, event::MergedEvent, rulings::MergedRulings};
use crate::{
    event_folder::{Location, has_journal, locate},
    game_reader::GameReader,
    journal::Journal,
    journal_line::JournalLine,
    journal_reader::read_index,
    log_files,
};

/// The result of a merge.
pub struct Merged {
    /// The merged journal, still locked.
    pub journal: Journal,
    /// The folders that were read.
    pub folders: Vec<PathBuf>,
    /// The number of games that were added to the journal.
    pub added: usize,
    /// The number of games that were left out, because they were duplicates or a ruling had set
    /// them aside.
    pub dropped: usize,
}

/// Copies into the folder `out` every game, round and ruling of `sources` that `out` lacks. Each
/// source is an event's folder, or a folder of event folders. Nothing is written unless all the
/// folders hold the same event.
pub fn merge(sources: &[PathBuf], out: &Path) -> Result<Merged, Error> {
    let journal = has_journal(out).then(|| Journal::open(out)).transpose()?;
    let is_begun = journal.as_ref().is_some_and(|journal| journal.index().player_count() > 0);
    let folders = folders(sources, out)?;
    // The journal in `out` is listed first, because `MergedEvent::of` and `ChosenGames::among` both
    // favour the first journal.
    let all = is_begun.then_some(out).into_iter().chain(folders.iter().map(PathBuf::as_path));
    let parts: Vec<JournalIndex> = all.map(read_index).collect::<Result<_, _>>()?;
    if let Some(misfit) = parts.iter().find(|part| properties_of(part.event()).is_collection) {
        let remedy = "to join those, give `agon import` all their files";
        return Err(FileError::in_file(misfit.folder(), "holds imported games", remedy).into());
    }
    if let Some(misfit) = parts.iter().find(|part| properties_of(part.event()).keeps_versions) {
        let remedy = "give the folders to `agon ratings` to rate their games together";
        let cause = "holds a league, whose versions are numbered in that folder alone";
        return Err(FileError::in_file(misfit.folder(), cause, remedy).into());
    }
    if let Some(misfit) = parts.iter().find(|part| !tuned_options(part.event()).is_empty()) {
        let cause = "holds a tuning run, each of whose steps depends on those before it";
        let remedy = "to tune on many machines, use --queue";
        return Err(FileError::in_file(misfit.folder(), cause, remedy).into());
    }
    let merged = MergedEvent::of(&parts, out)?;
    let rounds =
        parts.iter().map(JournalIndex::rounds).max_by_key(|all| all.len()).unwrap_or_default();
    if let Some(misfit) = parts.iter().find(|part| !rounds.starts_with(part.rounds())) {
        let cause = "has its Swiss rounds drawn otherwise than another folder";
        return Err(FileError::in_file(misfit.folder(), cause, "leave one out").into());
    }
    let mut rulings = MergedRulings::of(&parts);
    let chosen = ChosenGames::among(&parts, &rulings, is_begun)?;
    let games = parts.iter().enumerate();
    let games =
        games.flat_map(|(at, part)| chosen.of_part(at).iter().map(move |&game| (part, game)));
    rulings.confine_to(games.clone());
    if let Some(undone) = undone_by_games(merged.largest, &merged.event, games) {
        let cause = format!(
            "would have finished matches decided anew by the other games, undoing {undone}"
        );
        return Err(
            FileError::in_file(merged.largest.folder(), cause, "leave one folder out").into()
        );
    }

    let mut journal = journal.map_or_else(|| Journal::open(out), Ok)?;
    merged.add_to(&mut journal)?;
    for round in &rounds[journal.index().rounds().len()..] {
        journal.append(JournalLine::Round(round))?;
    }
    rulings.add_before_games(&mut journal)?;
    let added = add_games(&parts, &chosen, &mut journal)?;
    rulings.add_after_games(&mut journal)?;
    add_failed_starts(&parts, &mut journal)?;
    journal.sync()?;

    let given: usize = parts[is_begun.into()..].iter().map(|part| part.games().len()).sum();
    Ok(Merged { journal, folders, added, dropped: given.saturating_sub(added) })
}

/// The event folders at the paths `sources`, sorted and without duplicates. The folder `out` is
/// left out.
fn folders(sources: &[PathBuf], out: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut folders = Vec::new();
    for source in sources {
        let found = match locate(source)? {
            Location::Events(found) if !found.is_empty() => found,
            _ => {
                let remedy = "give folders that `agon run` wrote, or the one above";
                return Err(FileError::in_file(source, "holds no event", remedy));
            }
        };
        for folder in found {
            folders.push((real_path(&folder).map_err(FileError::reading(&folder))?, folder));
        }
    }
    folders.sort();
    folders.dedup_by(|a, b| a.0 == b.0);
    let out = real_path(out).ok();
    folders.retain(|(whole, _)| Some(whole) != out.as_ref());
    Ok(folders.into_iter().map(|(_, folder)| folder).collect())
}

/// Copies each failed start of an engine that has the same build in `journal`, and no game there.
fn add_failed_starts(parts: &[JournalIndex], journal: &mut Journal) -> Result<(), FileError> {
    for part in parts {
        for no_start in part.field().into_iter().filter_map(|player| part.no_start(player)) {
            let (index, name) = (journal.index(), &no_start.engine);
            let [there, here] = [part, index].map(|it| it.event().entrant(name).map(|e| &e.build));
            let is_unknown =
                |player| index.first_game(player).is_none() && index.no_start(player).is_none();
            if there == here && index.player(name).is_some_and(is_unknown) {
                journal.append(JournalLine::NoStart(no_start))?;
            }
        }
    }
    Ok(())
}

/// Appends the chosen games that `journal` lacks, and copies their logs. Returns the number of
/// games added.
fn add_games(
    parts: &[JournalIndex],
    chosen: &ChosenGames,
    journal: &mut Journal,
) -> Result<usize, FileError> {
    let out = journal.index().folder().to_owned();
    let held = FxHashSet::from_iter(journal.index().games().iter().map(|summary| summary.key));
    let mut added = 0;
    for (number, part) in parts.iter().enumerate() {
        let copy_log = |name: &str| match log_files::read(part.folder(), name) {
            Some(log) if log_files::read(&out, name).as_ref() != Some(&log) => {
                log_files::save(&out, name, &log).map(drop)
            }
            _ => Ok(()),
        };
        let mut games = GameReader::of(part)?;
        for summary in chosen.of_part(number) {
            let id = part.id(summary.key);
            if journal.index().key(&id).is_some_and(|key| !held.contains(&key)) {
                copy_log(&id.to_string())?;
                journal.append(JournalLine::Game(&games.as_played(summary)?))?;
                added += 1;
            }
        }
        let starts = part.event().engines.iter().map(|engine| log_files::start_name(&engine.name));
        starts
            .filter(|name| !log_files::path(&out, name).exists())
            .try_for_each(|n| copy_log(&n))?;
    }
    Ok(added)
}
