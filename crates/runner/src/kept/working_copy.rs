//! A temporary folder with a version's files, from which its processes run.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use agon_model::split_flag;
use agon_process::make_executable;
use agon_protocol::{EngineConfig, Failure};
use agon_store::kept::KeptFile;
use tempfile::TempDir;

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
        let folder = TempDir::with_prefix_in("agon-", parent.canonicalize()?)?;
        self.files.iter().try_for_each(|(file, from)| copy(file, from, folder.path()))?;
        let config = Arc::new(self.moved(original.clone(), folder));
        fs::create_dir_all(&config.launch.dir)?;
        *in_use = Arc::downgrade(&config);
        Ok(config)
    }

    fn moved(&self, mut config: EngineConfig, folder: TempDir) -> EngineConfig {
        let (launch, copy) = (&mut config.launch, folder.path());
        let dir = PathBuf::from(&launch.dir);
        let in_copy = |path: &Path| copy.join(path.strip_prefix(&self.root).unwrap_or(path));
        // A folder above the engine's own, such as the home folder, is not the engine's.
        let is_copied = |path: &Path| {
            let has_file =
                |inner| self.files.iter().any(|(it, _)| Path::new(&it.path).starts_with(inner));
            (path == dir || !dir.starts_with(path))
                && path.strip_prefix(&self.root).is_ok_and(has_file)
        };
        let move_path = |text: &str| match Path::new(text) {
            path if is_copied(path) => in_copy(path).to_string_lossy().into_owned(),
            _ => text.to_owned(),
        };
        let options = config.setup.options.iter_mut().map(|(_, value)| value);
        for value in launch.arguments.iter_mut().chain(launch.env.values_mut()).chain(options) {
            let (flag, paths) = split_flag(value);
            *value = match is_copied(Path::new(value)) {
                true => move_path(value),
                false => {
                    flag.to_owned() + &Vec::from_iter(paths.split(':').map(move_path)).join(":")
                }
            };
        }
        if self.has_program {
            launch.program = in_copy(Path::new(&launch.program)).into();
        }
        launch.dir = in_copy(&dir).into();
        launch.sandbox.iter_mut().for_each(|sandbox| sandbox.readable.push(copy.into()));
        EngineConfig { working_copy: Some(folder.into()), ..config }
    }
}

fn copy(file: &KeptFile, from: &Path, folder: &Path) -> Result<(), Failure> {
    let to = folder.join(&file.path);
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lost =
        |how: &str| Failure::Unfit(format!("has lost {}: {} {how}", file.path, from.display()));
    match copy_and_verify(from, &to, &file.sha256) {
        Ok(true) if file.executable => Ok(make_executable(&to)?),
        Ok(true) => Ok(()),
        Ok(false) => Err(lost("has changed")),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(lost("is gone")),
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
            Err(lost("cannot be read"))
        }
        Err(cause) => {
            let cause = format!("cannot copy {} to {}: {cause}", from.display(), to.display());
            Err(io::Error::other(cause).into())
        }
    }
}
