//! Writes a hand-in's files into a folder, within limits, and never outside that folder.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path},
};

use agon_process::is_legal_name;

use super::{build_error::BuildError, names::is_clutter};

pub const MOST_FILES: usize = 4000;
pub const MOST_MIB: u64 = 256;
const MOST_DEPTH: usize = 32;

/// A folder that is being filled. It gets no links, so no path in it can lead elsewhere.
pub struct Destination<'a> {
    pub folder: &'a Path,
    /// What the student should know was left out.
    pub notes: Vec<String>,
    files: usize,
    bytes: u64,
}

/// Refuses a hand-in that has so many files or bytes.
pub fn check_size(files: usize, bytes: u64) -> Result<(), BuildError> {
    let limit = match () {
        () if files > MOST_FILES => format!("{MOST_FILES} files"),
        () if bytes > MOST_MIB << 20 => format!("{MOST_MIB} MiB"),
        () => return Ok(()),
    };
    Err(BuildError::Entry(format!("is past the limit of {limit}; hand in only what it needs")))
}

impl<'a> Destination<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, notes: Vec::new(), files: 0, bytes: 0 }
    }

    /// Writes `contents` at `path`, in place of any file that is there. Clutter is left out.
    pub fn add(&mut self, path: &Path, contents: impl Read) -> Result<(), BuildError> {
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !path.components().all(is_plain) || path.components().count() > MOST_DEPTH {
            let path = path.display();
            return Err(BuildError::Entry(format!(
                "holds `{path}`, which lies outside its folder or too deep in it; pack it again"
            )));
        }
        if path.iter().any(is_clutter) {
            return Ok(());
        }
        if !path.iter().all(|name| name == "." || is_legal_name(name)) {
            let path = path.display();
            return Err(BuildError::Entry(format!(
                "holds `{path}`, a name that this system does not allow; rename it"
            )));
        }
        let target = self.folder.join(path);
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        // An archive's own word for a size may be false, so the bytes are counted as they come.
        let room = (MOST_MIB << 20) - self.bytes;
        self.bytes += io::copy(&mut contents.take(room + 1), &mut File::create(target)?)?;
        self.files += 1;
        check_size(self.files, self.bytes)
    }

    /// Notes that `path`, which is a link or a device, is left out.
    pub fn skip(&mut self, path: &Path) -> Result<(), BuildError> {
        self.notes.push(format!("{} is left out, since it is no ordinary file.", path.display()));
        self.files += 1;
        check_size(self.files, self.bytes)
    }
}
