//! Identifies an engine by the contents of its files, and notices when they change.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use agon_model::{FileDigest, digest};
use agon_process::FileStamp;
use sha2::{Digest, Sha256};

/// The files that decide how an engine plays.
#[derive(Debug, Default)]
pub struct EngineFiles(Vec<WatchedFile>);

#[derive(Debug)]
struct WatchedFile {
    path: PathBuf,
    digest: FileDigest,
    /// The file's metadata when its contents last matched `digest`. While the metadata is the same,
    /// the file need not be hashed again.
    stamp: Mutex<FileStamp>,
}

fn sha256(path: &Path) -> io::Result<String> {
    // Opening a pipe or a device could block for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The name under which the journal stores a file: its path relative to the engine's `folder`, or
/// just its file name if it is outside that folder. So moving the folder does not change the name.
pub fn file_label(path: &Path, folder: &Path) -> String {
    let inside = path.strip_prefix(folder).ok();
    inside.or(path.file_name().map(Path::new)).unwrap_or(path).display().to_string()
}

impl EngineFiles {
    /// Hashes the file at `path` and adds it, unless it was added before. `folder` is the engine's
    /// folder.
    pub fn add(&mut self, path: &Path, folder: &Path) -> io::Result<()> {
        if self.0.iter().all(|known| known.path != path) {
            let stamp = Mutex::new(FileStamp::of(path)?);
            let digest = FileDigest { file: file_label(path, folder), sha256: sha256(path)? };
            self.0.push(WatchedFile { path: path.into(), digest, stamp });
        }
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|file| file.path.as_path())
    }

    pub fn digests(&self) -> Vec<FileDigest> {
        self.0.iter().map(|file| file.digest.clone()).collect()
    }

    /// One short digest of the contents of all the files. Their names do not affect it.
    pub fn fingerprint(&self) -> String {
        digest(self.0.iter().map(|file| &file.digest.sha256))
    }

    /// Returns the first file that has been changed or deleted since it was added.
    pub fn changed(&self) -> io::Result<Option<&Path>> {
        for file in &self.0 {
            match file.is_unchanged() {
                Ok(true) => {}
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => return Ok(Some(&file.path)),
            }
        }
        Ok(None)
    }
}

impl WatchedFile {
    fn is_unchanged(&self) -> io::Result<bool> {
        let now = FileStamp::of(&self.path)?;
        let mut known = self.stamp.lock().unwrap_or_else(PoisonError::into_inner);
        if now != *known && sha256(&self.path)? == self.digest.sha256 {
            *known = now;
        }
        Ok(now == *known)
    }
}
