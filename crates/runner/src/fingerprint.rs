//! Identifies an engine by the contents of its files, and notices when they change.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex, PoisonError},
};

use agon_engines::Builtin;
use agon_model::{FileDigest, digest};
use agon_process::{FileStamp, with_slashes};
use rustc_hash::FxHashMap;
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

/// The digest of each file that has been hashed, with the stamp that it had. Many engines share one
/// interpreter, and a league reads its entries again and again.
static DIGESTS: LazyLock<Mutex<FxHashMap<PathBuf, (FileStamp, String)>>> =
    LazyLock::new(Mutex::default);

fn stamp_and_sha256(path: &Path) -> io::Result<(FileStamp, String)> {
    let digests = || DIGESTS.lock().unwrap_or_else(PoisonError::into_inner);
    let stamp = FileStamp::of(path)?;
    if let Some(known) = digests().get(path).filter(|(known, _)| *known == stamp) {
        return Ok(known.clone());
    }
    let hashed = (stamp, sha256(path)?);
    digests().insert(path.into(), hashed.clone());
    Ok(hashed)
}

/// The SHA-256 of the file at `path`, which is read only if it has changed since it last was.
pub fn cached_sha256(path: &Path) -> io::Result<String> {
    stamp_and_sha256(path).map(|(_, sha256)| sha256)
}

/// Copies the file `from` to `to`, and returns whether the copy has the SHA-256 `expected`.
pub fn copy_and_verify(from: &Path, to: &Path, expected: &str) -> io::Result<bool> {
    io::copy(&mut open_file(from)?, &mut File::create(to)?)?;
    let is_right = sha256(to)? == expected;
    if !is_right {
        DIGESTS.lock().unwrap_or_else(PoisonError::into_inner).remove(from);
    }
    Ok(is_right)
}

fn open_file(path: &Path) -> io::Result<File> {
    // Opening a pipe or a device could block for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    File::open(path)
}

pub fn sha256(path: &Path) -> io::Result<String> {
    let is_empty = || fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0);
    let file: Box<dyn Read> = match open_file(path) {
        // A program from the Microsoft Store is an empty file that nobody can open.
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied && is_empty() => {
            Box::new(io::empty())
        }
        file => Box::new(file?),
    };
    let (mut file, mut hasher) = (BufReader::with_capacity(1 << 16, file), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The fingerprint of a built-in engine, which has no files.
pub fn builtin_fingerprint(builtin: Builtin) -> String {
    format!("{builtin}/{}", builtin.version())
}

/// The name under which the journal stores a file: its path relative to the engine's `folder`, or
/// just its file name if it is outside that folder. So moving the folder does not change the name.
pub fn file_label(path: &Path, folder: &Path) -> String {
    let inside = path.strip_prefix(folder).ok();
    with_slashes(inside.or(path.file_name().map(Path::new)).unwrap_or(path))
}

impl EngineFiles {
    /// Hashes the file at `path` and adds it. `folder` is the engine's folder.
    pub fn add(&mut self, path: &Path, folder: &Path) -> io::Result<()> {
        let (stamp, sha256) = stamp_and_sha256(path)?;
        let digest = FileDigest { file: file_label(path, folder), sha256 };
        self.0.push(WatchedFile { path: path.into(), digest, stamp: Mutex::new(stamp) });
        Ok(())
    }

    /// The stamp that each file had when it was last found unchanged.
    pub fn stamps(&self) -> Vec<FileStamp> {
        let stamp = |file: &WatchedFile| *file.stamp.lock().unwrap_or_else(PoisonError::into_inner);
        self.0.iter().map(stamp).collect()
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
