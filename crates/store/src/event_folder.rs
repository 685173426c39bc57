//! Finds the journals that a path stands for.

use std::{
    fs,
    path::{Path, PathBuf},
};

use agon_model::FileError;

/// The name of the journal in an event's folder.
pub const JOURNAL: &str = "journal.jsonl";
/// Stands between a folder's name and the time at which it was set aside.
pub(crate) const SET_ASIDE: &str = ".set-aside-";

/// What a path that the user gave holds.
#[derive(Debug)]
pub enum Location {
    /// The folders of events. There may be none.
    Events(Vec<PathBuf>),
    /// A file that is not a journal.
    OtherFile,
}

/// Looks at `path`, which may be an event's folder, its journal, or a folder of event folders.
pub fn locate(path: &Path) -> Result<Location, FileError> {
    let is_folder = fs::metadata(path).map_err(FileError::reading(path))?.is_dir();
    Ok(Location::Events(match path.parent() {
        _ if is_folder && has_journal(path) => vec![path.into()],
        _ if is_folder => event_folders(path)?,
        _ if !path.ends_with(JOURNAL) => return Ok(Location::OtherFile),
        Some(folder) if folder != "" => vec![folder.into()],
        _ => vec![".".into()],
    }))
}

/// Whether `folder` has a journal, even an empty one.
pub fn has_journal(folder: &Path) -> bool {
    folder.join(JOURNAL).exists()
}

/// Whether `folder` has a journal with anything in it.
pub(crate) fn has_begun(folder: &Path) -> bool {
    fs::metadata(folder.join(JOURNAL)).is_ok_and(|journal| journal.len() > 0)
}

/// The folders of events directly inside `parent`, in order, without those that were set aside.
pub fn event_folders(parent: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut folders = Vec::new();
    for child in fs::read_dir(parent).map_err(FileError::reading(parent))? {
        let child = child.map_err(FileError::reading(parent))?;
        if has_begun(&child.path()) && !child.file_name().to_string_lossy().contains(SET_ASIDE) {
            folders.push(child.path());
        }
    }
    folders.sort();
    Ok(folders)
}
