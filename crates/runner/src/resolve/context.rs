//! The inputs, the warnings and the error type that all steps of resolving share.

use std::path::Path;

use agon_config::{EventSpec, SpecProblem};
use agon_model::{FileError, SettingsSource};

/// A spec that is being resolved.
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
        Self { spec, source, folder, agon, keeps_versions, warnings: Vec::new() }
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
