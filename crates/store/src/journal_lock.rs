//! Locks an event's journal, so that only one agon at a time writes to the event's folder.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

use agon_model::FileError;
use agon_process::try_lock;

use crate::event_folder::JOURNAL;

/// Opens the journal in `folder`, and locks it until the returned file is dropped. Fails at once if
/// another process holds the lock.
pub(crate) fn lock(folder: &Path) -> Result<File, FileError> {
    let path = folder.join(JOURNAL);
    // A file that is opened to append cannot be cut short on every system.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let file = file.map_err(FileError::writing(&path))?;
    match try_lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FileError::Locked(folder.into())),
        Err(TryLockError::Error(cause)) => Err(FileError::writing(&path)(cause)),
    }
}
