//! Finds the tables and record files that lie in a folder, beside any events.

use std::{fs, path::Path};

use agon_interchange::{NoResults, ResultsFile, Wanted, read_results_if_any};
use agon_model::FileError;

use crate::event_folder::{event_folders, has_journal};

/// A file with one of these endings is meant to hold results, so a fault in it is an error.
const RESULTS: [&str; 5] = ["csv", "tsv", "pgn", "sgf", "ggf"];
const TABLES: [&str; 2] = ["csv", "tsv"];
/// A file with one of these may hold results, or anything else.
const TEXTS: [&str; 3] = ["txt", "md", "json"];
const SPREADSHEETS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

/// The results in each file directly inside `folder`, in the order of the files' names. `warnings`
/// gets a line for whatever may hold results and is left out.
pub(crate) fn results_in(
    folder: &Path,
    wanted: Wanted,
    warnings: &mut Vec<String>,
) -> Result<Vec<ResultsFile>, FileError> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<_> = entries.map_err(FileError::reading(folder))?;
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let ending = name.rsplit('.').next().unwrap_or_default();
        let mut left_out =
            |why: &str| warnings.push(format!("{} is left out: {why}", path.display()));
        // Editors keep their locks and backups under such names.
        if name.starts_with(['.', '~']) {
            continue;
        }
        if path.is_dir() {
            let has_events = || event_folders(&path).is_ok_and(|inner| !inner.is_empty());
            if !has_journal(&path) && ending != "shards" && has_events() {
                left_out("its events lie one folder deeper; give it as a source too");
            }
        } else if SPREADSHEETS.contains(&ending) {
            left_out("save it as CSV");
        } else if path.is_file() && (RESULTS.contains(&ending) || TEXTS.contains(&ending)) {
            match read_results_if_any(&path, wanted, !TABLES.contains(&ending)) {
                Ok(Ok(file)) => files.push(file),
                Ok(Err(NoResults::OtherGame(_))) => {}
                Ok(Err(NoResults::OtherFile)) if name.starts_with("ratings") => {}
                Ok(Err(NoResults::OtherFile)) => left_out("it holds no results that agon knows"),
                Err(error) if TEXTS.contains(&ending) => left_out(&error.to_string()),
                Err(error) => return Err(error),
            }
        }
    }
    Ok(files)
}
