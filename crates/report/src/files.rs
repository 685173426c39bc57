//! Writes the tables of an event's folder, and the rating list across events.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use agon_model::FileError;
use agon_rating::ratings;
use agon_rules::GameName;
use agon_store::{Source, event_folders, rating_warnings, read_index, replace_file};
use agon_tournament::JournalIndex;

use crate::{
    csv,
    tables::{Tables, rating_options},
};

/// Writes every table of an event into its folder. The caller holds the journal's lock.
pub fn event(tables: &Tables) -> Result<(), FileError> {
    let path = |name: &str| tables.state.index.folder().join(name);
    replace_file(&path("games.csv"), |to| csv::games(&tables.state, to))?;
    replace_file(&path("standings.csv"), |to| csv::standings(&tables.standings, to))?;
    replace_file(&path("crosstable.csv"), |to| csv::crosstable(tables, to))?;
    if let Ok(ratings) = &tables.ratings {
        replace_file(&path("ratings.csv"), |to| csv::ratings(ratings, to))?;
    }
    if let Some((name, json)) = tables.state.view().file {
        replace_file(&path(name), |to| writeln!(to, "{json:#}"))?;
    }
    Ok(())
}

/// Where the list across the events of `game` in the folder `results` is kept.
pub fn rating_list_path(results: &Path, game: GameName) -> PathBuf {
    results.join(format!("ratings-{game}.csv"))
}

/// Makes the list again from every rated event of `game` in `results`, and returns any warnings.
pub fn rating_list(results: &Path, game: GameName) -> Result<Vec<String>, FileError> {
    // Without this lock, two runs that end together could each write a list that lacks the other's
    // last games.
    let folder = File::open(results).map_err(FileError::reading(results))?;
    let _ = folder.lock();

    let path = rating_list_path(results, game);
    let (mut indexes, mut warnings) = (Vec::new(), Vec::new());
    for folder in event_folders(results)? {
        match read_index(&folder) {
            Ok(index) if index.event().rated && index.event().game == game => indexes.push(index),
            Ok(_) => {}
            Err(error) => warnings.push(format!("{} lacks an event: {error}", path.display())),
        }
    }
    if indexes.is_empty() && !path.exists() {
        return Ok(warnings);
    }
    let source = [Source::from_events(indexes)];
    warnings.extend(
        rating_warnings(&source).iter().map(|warning| format!("in {}, {warning}", path.display())),
    );
    let results = Source::for_ratings(&source);
    match ratings(
        &results,
        &rating_options(source[0].indexes().iter().map(JournalIndex::event), &results),
    ) {
        Ok(ratings) => replace_file(&path, |to| csv::ratings(&ratings, to))?,
        Err(error) => warnings.push(format!("{} is not up to date: {error}", path.display())),
    }
    Ok(warnings)
}
