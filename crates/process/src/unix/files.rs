//! File metadata that is particular to Unix: permissions, and whether a file has changed.

use std::{
    fs, io,
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::Path,
};

/// Whether `path` is a file that can be run.
pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Lets the owner of the file or folder at `path`, and nobody else, read, write and run it.
pub fn give_to_owner_alone(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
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
