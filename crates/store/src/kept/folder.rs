//! The folder `versions` of a league. It has a manifest for each version, and each file once.
//!
//! Everything in it is named by a digest and appears in one step. So several agons can add to it at
//! once, and it can be copied to another machine at any time.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use agon_model::{FileError, Problem};
use agon_process::rename;
use tempfile::NamedTempFile;

use super::manifest::{Manifest, is_digest};

/// A draft of this age was left by an agon that was killed.
const STALE_DRAFT_AGE: Duration = Duration::from_secs(3600);

/// The kept versions of one league.
#[derive(Clone, Debug)]
pub struct KeptVersions(PathBuf);

impl KeptVersions {
    /// The kept versions in an event's folder. There need not be any yet.
    pub fn of(event_folder: &Path) -> Self {
        Self(event_folder.join("versions"))
    }

    /// The folder that holds them.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Where the file with these contents is kept.
    pub fn file(&self, sha256: &str) -> PathBuf {
        self.0.join("files").join(sha256)
    }

    fn manifest(&self, key: &str) -> PathBuf {
        self.0.join(format!("{key}.json"))
    }

    /// Reads the manifest of the version `key`. It is an error if any of its files is missing, or
    /// is still being copied here.
    pub fn read(&self, key: &str) -> Result<Manifest, FileError> {
        let path = self.manifest(if is_digest(key) { key } else { "unknown" });
        let damaged = |cause: String| FileError::bad_file(&path, Problem::plain(cause));
        let bytes = fs::read(&path).map_err(FileError::reading(&path))?;
        let manifest: Manifest = serde_json::from_slice(&bytes)
            .map_err(|cause| damaged(format!("is damaged ({cause})")))?;
        if !manifest.is_sound() {
            return Err(damaged("is damaged (a path leaves its folder)".into()));
        }
        for file in &manifest.files {
            let copy = self.file(&file.sha256);
            if fs::metadata(&copy).map_err(FileError::reading(&copy))?.len() != file.bytes {
                return Err(FileError::bad_file(&copy, Problem::plain("has the wrong size")));
            }
        }
        Ok(manifest)
    }

    /// Keeps the file with these contents. `fill` writes it at the path that it is given, and says
    /// whether the contents are right. If they are not, nothing is kept and this returns false.
    pub fn add_file(
        &self,
        sha256: &str,
        fill: impl FnOnce(&Path) -> io::Result<bool>,
    ) -> Result<bool, FileError> {
        self.add(&self.file(sha256), |draft| fill(draft.path()))
    }

    /// Keeps the manifest of the version `key`, whose files must be kept already.
    pub fn add_manifest(&self, key: &str, manifest: &Manifest) -> Result<(), FileError> {
        let write = |draft: &mut NamedTempFile| {
            draft.write_all(&serde_json::to_vec_pretty(manifest)?).map(|()| true)
        };
        self.add(&self.manifest(key), write).map(drop)
    }

    /// A draft is readable by its owner alone. That suits a manifest, whose variables may be secret.
    fn add(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut NamedTempFile) -> io::Result<bool>,
    ) -> Result<bool, FileError> {
        let (folder, drafts) = (path.parent().unwrap_or(&self.0), self.0.join("drafts"));
        let write = || {
            [folder, &drafts].into_iter().try_for_each(fs::create_dir_all)?;
            let mut draft = NamedTempFile::new_in(&drafts)?;
            if !fill(&mut draft)? {
                return Ok(false);
            }
            draft.as_file().sync_all()?;
            // A draft that is left behind is removed later.
            let (_, draft) = draft.keep()?;
            rename(&draft, path)?;
            // The journal will name this version, so its copy must survive a power cut too. Some
            // file systems cannot sync a folder.
            let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
            Ok(true)
        };
        write().map_err(FileError::writing(path))
    }

    /// Deletes the drafts that a killed agon has left.
    pub fn remove_stale_drafts(&self) {
        for draft in fs::read_dir(self.0.join("drafts")).into_iter().flatten().flatten() {
            let age = draft.metadata().and_then(|it| it.modified()).map(|time| time.elapsed());
            if matches!(age, Ok(Ok(age)) if age > STALE_DRAFT_AGE) {
                let _ = fs::remove_file(draft.path());
            }
        }
    }
}
