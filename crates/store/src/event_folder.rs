//! Finds the event folders at a path that the user gave.

use std::{
    fs,
    path::{Path, PathBuf},
};

use agon_model::FileError;

/// The name of the journal in an event's folder.
pub const JOURNAL: &str = "journal.jsonl";
/// `--fresh` renames a folder by appending this marker and the time to its name.
pub(crate) const SET_ASIDE_MARKER: &str = ".set-aside-";

/// What was found at a path that the user gave.
#[derive(Debug)]
pub enum Location {
    /// The event folders at the path. The list may be empty.
    Events(Vec<PathBuf>),
    /// A file that is not a journal.
    OtherFile,
}

/// Finds the event folders at `path`, which may be an event's folder, its journal, or a folder of
/// event folders.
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

/// Whether `path` is a folder that is not itself an event's. It may be empty.
pub fn is_folder_of_events(path: &Path) -> bool {
    path.is_dir() && !has_journal(path)
}

/// Whether `folder` has a journal, even an empty one.
pub fn has_journal(folder: &Path) -> bool {
    folder.join(JOURNAL).exists()
}

/// Whether `folder` has a journal with anything in it.
pub fn has_nonempty_journal(folder: &Path) -> bool {
    fs::metadata(folder.join(JOURNAL)).is_ok_and(|journal| journal.len() > 0)
}

/// The event folders directly inside `parent`, sorted by name. Folders that `--fresh` set aside are
/// left out.
pub fn event_folders(parent: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut folders = Vec::new();
    for child in fs::read_dir(parent).map_err(FileError::reading(parent))? {
        let child = child.map_err(FileError::reading(parent))?;
        if has_nonempty_journal(&child.path())
            && !child.file_name().to_string_lossy().contains(SET_ASIDE_MARKER)
        {
            folders.push(child.path());
        }
    }
    folders.sort();
    Ok(folders)
}
