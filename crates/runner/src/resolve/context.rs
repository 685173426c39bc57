//! The inputs, the warnings and the error type that all steps of resolving share.

use std::path::{Path, PathBuf};

use agon_config::{ConfigError, EventFile, EventSpec, SpecProblem};
use agon_model::{FileError, SettingsSource};
use agon_process::StopFlag;

/// The folder, beside the event file, that keeps built hand-ins and the dialects that were found.
const BUILDS: &str = ".agon-builds";

/// A callback for a sentence on each slow step that has been done, such as a build.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

/// A spec that is being resolved.
#[derive(Clone)]
pub struct Context<'a> {
    pub spec: &'a EventSpec,
    pub source: SettingsSource,
    /// The folder that the spec's paths are relative to.
    pub folder: &'a Path,
    /// The path of agon's own executable. agon runs it as a child process for each built-in engine,
    /// and for each `agon_process::Keeper`.
    pub agon: &'a Path,
    /// Whether the engines will play from copies. All of their files must then be found.
    pub keeps_versions: bool,
    /// Whether a league is reading its entries while it runs.
    pub is_running: bool,
    /// A hand-in that takes the place of all that the spec's patterns match.
    pub only_entry: Option<&'a Path>,
    pub builds: PathBuf,
    /// Ends any build that is under way.
    pub stop: StopFlag,
    pub report: Progress<'a>,
    pub warnings: Vec<String>,
}

impl<'a> Context<'a> {
    pub fn new(
        spec: &'a EventSpec,
        source: SettingsSource,
        folder: &'a Path,
        agon: &'a Path,
    ) -> Self {
        let keeps_versions = spec.keeps_versions();
        Self {
            spec,
            source,
            folder,
            agon,
            keeps_versions,
            is_running: false,
            only_entry: None,
            builds: folder.join(BUILDS),
            stop: StopFlag::default(),
            report: &|_| {},
            warnings: Vec::new(),
        }
    }
}

/// Why a spec cannot be run on this machine.
#[derive(Debug, thiserror::Error)]
pub enum ResolveError {
    /// A value of the spec is wrong.
    #[error(transparent)]
    Spec(#[from] SpecProblem),
    /// A file that the spec names is wrong.
    #[error(transparent)]
    File(#[from] FileError),
}

impl ResolveError {
    /// The error, shown at its place in the `file` that the spec came from.
    pub fn in_file(self, file: &EventFile) -> ConfigError {
        match self {
            Self::Spec(problem) => file.locate(problem),
            Self::File(error) => error.into(),
        }
    }
}
