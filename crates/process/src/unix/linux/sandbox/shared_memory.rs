//! An engine's own `/dev/shm`, and the measurement of its shared memory.
//!
//! Python's `multiprocessing` and others keep their locks in `/dev/shm`. The real folder is open to
//! every program, and its files outlast their makers. So the keeper answers those calls itself,
//! with files in memory that only it holds.

use std::{
    collections::HashMap,
    fs,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::fs::MetadataExt,
    },
    path::{Path, PathBuf},
};

use rustix::{
    fs::{MemfdFlags, Mode, OFlags, fstat, memfd_create},
    io::{Errno, Result},
};

use crate::system::platform::process_tree::text_of;

const MOST_NAMES: usize = 512;

/// The files that one engine has in its `/dev/shm`.
#[derive(Default)]
pub struct SharedMemory(HashMap<PathBuf, OwnedFd>);

impl SharedMemory {
    /// Whether `path` is that of a file here.
    pub fn is_for(path: &Path) -> bool {
        path.parent() == Some(Path::new("/dev/shm"))
    }

    pub fn open(&mut self, path: &Path, flags: OFlags) -> Result<OwnedFd> {
        match self.0.contains_key(path) {
            true if flags.contains(OFlags::CREATE | OFlags::EXCL) => return Err(Errno::EXIST),
            false if !flags.contains(OFlags::CREATE) => return Err(Errno::NOENT),
            false => self.add(path, memfd_create("shm", MemfdFlags::CLOEXEC)?)?,
            true => {}
        }
        // Unlike a copy of the descriptor, this has a position and a mode of its own.
        let again = format!("/proc/self/fd/{}", self.0[path].as_raw_fd());
        let flags = flags & (OFlags::RWMODE | OFlags::TRUNC | OFlags::APPEND) | OFlags::CLOEXEC;
        rustix::fs::open(again, flags, Mode::empty())
    }

    pub fn link(&mut self, old: &Path, new: &Path) -> Result<()> {
        let file = self.0.get(old).ok_or(Errno::NOENT)?.try_clone().map_err(|_| Errno::MFILE)?;
        if self.0.contains_key(new) { Err(Errno::EXIST) } else { self.add(new, file) }
    }

    pub fn unlink(&mut self, path: &Path) -> Result<()> {
        self.0.remove(path).map(drop).ok_or(Errno::NOENT)
    }

    fn add(&mut self, path: &Path, file: OwnedFd) -> Result<()> {
        if self.0.len() == MOST_NAMES {
            return Err(Errno::NOSPC);
        }
        self.0.insert(path.into(), file);
        Ok(())
    }

    /// The bytes of shared memory that are named here, or that `threads` have open or mapped.
    /// `files` are the nameless files that they have open, with their former paths.
    pub fn bytes(&self, threads: &[PathBuf], files: &[(PathBuf, fs::Metadata)]) -> u64 {
        let mut by_inode = HashMap::<u64, u64>::new();
        // A mapping does not show how much of it is in use, so it counts whole.
        for maps in threads.iter().map(|thread| text_of(thread.join("maps"))) {
            for (inode, end) in maps.lines().filter_map(shared_mapping) {
                by_inode.entry(inode).and_modify(|most| *most = end.max(*most)).or_insert(end);
            }
        }
        let named = self.0.values().filter_map(|file| fstat(file).ok());
        by_inode.extend(named.map(|file| (file.st_ino, file.st_blocks as u64 * 512)));
        let open = files.iter().filter(|(path, _)| path.to_string_lossy().starts_with("/memfd:"));
        by_inode.extend(open.map(|(_, file)| (file.ino(), file.blocks() * 512)));
        by_inode.into_values().fold(0, u64::saturating_add)
    }
}

/// If this line of `/proc/PID/maps` is of shared memory, its inode and where it ends in that.
fn shared_mapping(line: &str) -> Option<(u64, u64)> {
    let line = line.strip_suffix(" (deleted)")?;
    let [range, _, offset, _, inode, name, ..] = Vec::from_iter(line.split_whitespace())[..] else {
        return None;
    };
    if name != "/dev/zero" && !name.starts_with("/memfd:") {
        return None;
    }
    let (start, end) = range.split_once('-')?;
    let [start, end, offset] = [start, end, offset].map(|it| u64::from_str_radix(it, 16).ok());
    Some((inode.parse().ok()?, offset?.saturating_add(end? - start?)))
}

/// The bytes of System V shared memory in this process's namespace.
pub fn system_v_bytes() -> u64 {
    let size = |line: &str| line.split_whitespace().nth(3)?.parse::<u64>().ok();
    text_of("/proc/sysvipc/shm").lines().filter_map(size).fold(0, u64::saturating_add)
}
