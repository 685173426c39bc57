//! Identifies an engine by the contents of its files, and notices when they change.

use agon_model::digest;
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use agon_model::FileDigest;
use agon_process::FileStamp;
use sha2::{Digest, Sha256};

/// The files that decide how an engine plays.
#[derive(Debug, Default)]
pub struct EngineFiles(Vec<WatchedFile>);

#[derive(Debug)]
struct WatchedFile {
    path: PathBuf,
    digest: FileDigest,
    /// While this stays the same, the contents need not be read again.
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

/// What a file is called in the journal. It stays the same when the engine's folder moves.
pub fn file_label(path: &Path, folder: &Path) -> String {
    let inside = path.strip_prefix(folder).ok();
    inside.or(path.file_name().map(Path::new)).unwrap_or(path).display().to_string()
}

impl EngineFiles {
    /// Reads the file at `path`, unless it is known already.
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

    /// One short digest of all the contents, whatever the files are called.
    pub fn fingerprint(&self) -> String {
        digest(self.0.iter().map(|file| &file.digest.sha256))
    }

    /// The first file whose contents are no longer those that were read.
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
