//! Finds the kept version that a user names, as `results/league/ann@3` or as `ann@3`.

use std::path::{Path, PathBuf};

use agon_model::{FileError, keyword::nearest, normalize_name};

use super::{folder::KeptVersions, manifest::Manifest};
use crate::{
    event_folder::{event_folders, has_journal},
    journal_reader::read_index,
};

/// Splits `path` into a league's folder and the name of a version, if it begins with such a folder.
pub fn split_path(path: &Path) -> Option<(&Path, String)> {
    let folder = path.ancestors().skip(1).find(|folder| *folder != "" && keeps_versions(folder))?;
    let name = path.strip_prefix(folder).ok()?.to_string_lossy();
    Some((folder, normalize_name(&name).into()))
}

fn keeps_versions(folder: &Path) -> bool {
    has_journal(folder) && KeptVersions::of(folder).folder().is_dir()
}

/// Reads the version at `path`, which is a league's folder and then the version's name.
pub fn read_by_path(path: &Path) -> Result<(KeptVersions, Manifest), FileError> {
    let (folder, name) = split_path(path).ok_or_else(|| {
        let remedy = "write a league's folder and a version, as in results/league/ann@3";
        FileError::in_file(path, "is not in a league's folder", remedy)
    })?;
    let index = read_index(folder)?;
    let Some(version) = index.event().entrant(&name).and_then(|it| it.league.as_ref()) else {
        let names = index.event().engines.iter().map(|version| version.name.as_str());
        let nearest = nearest(&name, names).unwrap_or_default();
        let remedy = format!("did you mean `{nearest}`? history.csv lists them all");
        return Err(FileError::in_file(folder, format!("has no version `{name}`"), remedy));
    };
    let kept = KeptVersions::of(folder);
    kept.read(&version.key).map(|manifest| (kept, manifest))
}

/// The path of the version called `name`, if a league in the folder `results` has one. It is an
/// error if several do.
pub fn find_by_name(results: &Path, name: &str) -> Result<Option<PathBuf>, FileError> {
    if !results.is_dir() {
        return Ok(None);
    }
    let mut found = Vec::new();
    for folder in event_folders(results)?.into_iter().filter(|folder| keeps_versions(folder)) {
        if read_index(&folder)?.event().entrant(&normalize_name(name)).is_some() {
            found.push(folder.join(name));
        }
    }
    match &found[..] {
        [first, second, ..] => Err(FileError::in_file(
            results,
            format!("has several leagues with a version `{name}`"),
            format!("write {} or {}", first.display(), second.display()),
        )),
        _ => Ok(found.pop()),
    }
}
