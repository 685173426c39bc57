//! A temporary folder with a version's files, from which its processes run.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use agon_process::{give_to_owner_alone, real_path};
use agon_protocol::{EngineConfig, Failure, Fault};
use agon_store::kept::KeptFile;
use tempfile::TempDir;

use super::relocation::Relocation;
use crate::fingerprint::copy_and_verify;

/// What is needed to make a version's working copy, and the copy itself while a process uses it.
#[derive(Debug)]
pub struct WorkingCopy {
    /// The folder that the copy stands in for.
    pub root: PathBuf,
    /// Each file, and where to copy it from.
    pub files: Vec<(KeptFile, PathBuf)>,
    /// Whether the program is one of `files`.
    pub has_program: bool,
    /// The folder that gets the copy. `None` is the system's folder for temporary files.
    pub parent: Option<PathBuf>,
    pub in_use: Mutex<Weak<EngineConfig>>,
}

impl WorkingCopy {
    /// Returns `original` with its paths moved into the copy. Makes the copy unless it is in use.
    pub fn config(&self, original: &EngineConfig) -> Result<Arc<EngineConfig>, Failure> {
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(config) = in_use.upgrade() {
            return Ok(config);
        }
        let parent = self.parent.clone().unwrap_or_else(env::temp_dir);
        fs::create_dir_all(&parent)?;
        let folder = TempDir::with_prefix_in("agon-", real_path(parent)?)?;
        give_to_owner_alone(folder.path())?;
        self.files.iter().try_for_each(|(file, from)| copy(file, from, folder.path()))?;
        let config = Arc::new(self.moved(original.clone(), folder));
        fs::create_dir_all(&config.launch.dir)?;
        *in_use = Arc::downgrade(&config);
        Ok(config)
    }

    fn moved(&self, mut config: EngineConfig, folder: TempDir) -> EngineConfig {
        let launch = &mut config.launch;
        let dir = PathBuf::from(&launch.dir);
        let files = Vec::from_iter(self.files.iter().map(|(file, _)| file.path.as_path()));
        let paths = Relocation { root: &self.root, dir: &dir, files: &files, copy: folder.path() };
        let options = config.setup.options.iter_mut().map(|(_, value)| value);
        for value in launch.arguments.iter_mut().chain(launch.env.values_mut()).chain(options) {
            *value = paths.in_value(value);
        }
        if self.has_program {
            launch.program = paths.in_copy(Path::new(&launch.program)).into();
        }
        launch.dir = paths.in_copy(&dir).into();
        if let Some(sandbox) = &mut launch.sandbox {
            sandbox.readable.push(folder.path().into());
        }
        EngineConfig { working_copy: Some(folder.into()), ..config }
    }
}

fn copy(file: &KeptFile, from: &Path, folder: &Path) -> Result<(), Failure> {
    let to = folder.join(&file.path);
    let made = to.parent().map_or(Ok(()), fs::create_dir_all);
    let (name, source) = (file.path.display(), from.display());
    let lost = |how: &str| Failure::Unfit(format!("has lost {name}: {source} {how}"));
    match made.and_then(|()| copy_and_verify(from, &to, &file.sha256)) {
        Ok(true) if file.executable => Ok(give_to_owner_alone(&to)?),
        Ok(true) => Ok(()),
        Ok(false) => Err(lost("is damaged. Delete it, and it is kept anew if an entry has it")),
        Err(cause) => Err(match cause.kind() {
            io::ErrorKind::NotFound => lost("is gone"),
            io::ErrorKind::PermissionDenied => lost("cannot be read"),
            io::ErrorKind::InvalidFilename => {
                Failure::Fault(Fault::Crash, format!("cannot be copied: {name}: {cause}"))
            }
            _ => io::Error::other(format!("cannot copy {source} to {}: {cause}", to.display()))
                .into(),
        }),
    }
}
