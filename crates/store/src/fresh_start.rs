//! Moves an event's folder aside, for `--fresh`.

use std::path::{Path, PathBuf};

use agon_model::FileError;
use agon_process::{real_path, rename_locked};

use crate::{
    event_folder::{SET_ASIDE_MARKER, has_journal},
    journal_lock::lock,
};

/// Renames an event's folder, so that the event starts anew. Returns the folder's new path, or
/// `None` if the folder has no journal and so was left in place.
pub fn set_aside(folder: &Path) -> Result<Option<PathBuf>, FileError> {
    if !has_journal(folder) {
        return Ok(None);
    }
    let lock = lock(folder)?;
    let here = std::env::current_dir().map_err(FileError::reading(folder))?;
    let whole = real_path(folder).map_err(FileError::reading(folder))?;
    if here.starts_with(&whole) {
        let cause = "holds the current folder, so it cannot be moved aside";
        return Err(FileError::in_file(folder, cause, "choose another one"));
    }
    let stamp = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    let mut name = folder.file_name().unwrap_or_default().to_owned();
    name.push(format!("{SET_ASIDE_MARKER}{stamp}"));
    while folder.with_file_name(&name).exists() {
        name.push("+");
    }
    let aside = folder.with_file_name(name);
    rename_locked(folder, &aside, lock).map_err(FileError::writing(&aside))?;
    Ok(Some(aside))
}
