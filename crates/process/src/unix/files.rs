//! What is particular to Unix's files: permissions, locks, and whether a file has changed.

use std::{
    fs::{self, File, Metadata, TryLockError},
    io,
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::Path,
};

/// Lets the owner of the file or folder at `path`, and nobody else, read, write and run it.
pub fn give_to_owner_alone(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

/// Whether other users than its owner have any access to `file`.
pub fn is_open_to_others(file: &Metadata) -> bool {
    file.permissions().mode() & 0o077 != 0
}

/// Locks `file` against other calls of this function, until it is closed. Readers are not held up.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Opens a file that stands for `folder`, so that the folder can be locked.
pub fn open_for_locking(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Renames a file or a folder, in place of any file at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Like [`rename`], for a folder with the file `lock` in it, which is closed afterwards.
pub fn rename_locked(from: &Path, to: &Path, _lock: File) -> io::Result<()> {
    rename(from, to)
}

/// Deletes `folder` with all that is in it, even if some of its folders are read-only.
pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|_| {
        let mut locked = vec![folder.to_owned()];
        while let Some(next) = locked.pop() {
            let _ = give_to_owner_alone(&next);
            let entries = fs::read_dir(next).into_iter().flatten().flatten();
            let folders = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
            locked.extend(folders.map(|entry| entry.path()));
        }
        fs::remove_dir_all(folder)
    })
}

/// A file's inode, size and times. While the stamp is unchanged, the contents are taken to be
/// unchanged too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileStamp {
    inode: u64,
    size: u64,
    times: [i64; 4],
}

impl FileStamp {
    /// The stamp that the file at `path` has now.
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = fs::metadata(path)?;
        let times = [file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
        Ok(Self { inode: file.ino(), size: file.size(), times })
    }

    /// Whether this is the same file as `earlier`, and longer.
    pub fn has_grown_from(&self, earlier: &Self) -> bool {
        self.inode == earlier.inode && self.size > earlier.size
    }
}
