//! The folder that a sandboxed engine may write, and how much is written there.

use std::{
    fs::Metadata,
    io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use rustix::mount::{UnmountFlags, unmount};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::namespaces::mount_in_memory;
use crate::real_path;
use crate::system::files::{give_to_owner_alone, remove_folder};

/// Each file counts for this many bytes besides its contents, so that their number is limited too.
const BYTES_PER_FILE: u64 = 4096;

/// A temporary folder. It is deleted when this is dropped.
pub struct Scratch {
    pub path: PathBuf,
    /// Whether it is a file system of its own, which cannot grow much past the limit.
    pub is_mounted: bool,
}

impl Scratch {
    /// Makes the folder. With `bytes_in_memory`, it has room for just more than that.
    pub fn new(bytes_in_memory: Option<u64>) -> io::Result<Self> {
        let path = TempDir::with_prefix_in("agon-", real_path(std::env::temp_dir())?)?.keep();
        let scratch = Self { path, is_mounted: bytes_in_memory.is_some() };
        give_to_owner_alone(&scratch.path)?;
        if let Some(bytes) = bytes_in_memory {
            mount_in_memory(&scratch.path, bytes + (1 << 20), bytes / BYTES_PER_FILE + 256)?;
        }
        Ok(scratch)
    }

    /// The bytes that a mounted folder holds, with its files that are deleted but still open.
    pub fn mounted_bytes(&self) -> u64 {
        rustix::fs::statvfs(&self.path).map_or(0, |it| {
            (it.f_blocks - it.f_bfree) * it.f_frsize + (it.f_files - it.f_ffree) * BYTES_PER_FILE
        })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.is_mounted {
            let _ = unmount(&self.path, UnmountFlags::DETACH);
        }
        let _ = remove_folder(&self.path);
    }
}

/// The bytes that a file takes on a disk. Its length counts if that is more, since some file
/// systems compress, or allot blocks late.
pub fn bytes_of(file: &Metadata) -> u64 {
    file.len().max(file.blocks() * 512).saturating_add(BYTES_PER_FILE)
}

/// The bytes of all the files below `folder`. The count ends once it is past `enough`.
pub fn bytes_below(folder: &Path, enough: u64) -> u64 {
    let mut bytes = 0_u64;
    for entry in WalkDir::new(folder) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(file) => bytes = bytes.saturating_add(bytes_of(&file)),
            Err(error) => match (error.io_error().map(io::Error::kind), error.path()) {
                // A locked folder must not hide its files from the next count.
                (Some(io::ErrorKind::PermissionDenied), Some(path)) => {
                    let inside = path.ancestors().take(2).filter(|it| it.starts_with(folder));
                    let folders = inside.filter(|it| !it.is_symlink());
                    folders.for_each(|locked| _ = give_to_owner_alone(locked));
                }
                // Nor may folders that are nested too deeply to be read.
                (Some(io::ErrorKind::InvalidFilename), _) => bytes = u64::MAX,
                _ => {}
            },
        }
        if bytes > enough {
            break;
        }
    }
    bytes
}
