//! Writes `ratings-GAME.csv`, the rating list that combines all rated events of one game.

use std::path::{Path, PathBuf};

use agon_model::FileError;
use agon_process::open_for_locking;
use agon_rules::GameName;
use agon_store::{
    CombinedGames, Source, event_folders, read_if_rated, replace_file, warnings_across_events,
};

use crate::{csv, tables::default_ratings};

/// The path of the rating list for `game` in the folder `results`.
pub fn rating_list_path(results: &Path, game: GameName) -> PathBuf {
    results.join(format!("ratings-{game}.csv"))
}

/// Rewrites the rating list from every rated event of `game` in the folder `results`, and returns
/// any warnings.
pub fn rating_list(results: &Path, game: GameName) -> Result<Vec<String>, FileError> {
    // Without this lock, two runs that end together could each write a list that lacks the other's
    // last games.
    let folder = open_for_locking(results).map_err(FileError::reading(results))?;
    let _ = folder.lock();

    let path = rating_list_path(results, game);
    let (mut indexes, mut warnings) = (Vec::new(), Vec::new());
    for folder in event_folders(results)? {
        match read_if_rated(&folder, game) {
            Ok(index) => indexes.extend(index),
            Err(error) => warnings.push(format!("{} lacks an event: {error}", path.display())),
        }
    }
    if indexes.is_empty() && !path.exists() {
        return Ok(warnings);
    }
    let source = [Source::from_events(indexes)];
    let games = CombinedGames::of(&source);
    let in_list = |warning: &String| format!("in {}, {warning}", path.display());
    warnings.extend(warnings_across_events(&games).iter().map(in_list));
    match default_ratings(&games) {
        Ok(ratings) => replace_file(&path, |to| csv::ratings(ratings.rows(), to))?,
        Err(error) => warnings.push(format!("{} is not up to date: {error}", path.display())),
    }
    Ok(warnings)
}
