//! Turns a version's manifest into an engine that can be started.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use agon_engines::Builtin;
use agon_process::{Launch, Limits, why_no_sandbox};
use agon_protocol::{EngineConfig, Protocol, Setup};
use agon_rules::GameName;
use agon_store::kept::{KeptProgram, KeptVersions, Manifest};

use super::working_copy::WorkingCopy;
use crate::{
    fingerprint::{EngineFiles, builtin_fingerprint},
    resolve::{GameStarts, search_for},
    resolved_engine::{Origin, ResolvedEngine},
    sandbox::sandbox_reading,
};

/// What the copies that play in one event have in common.
#[derive(Clone, Debug)]
pub struct CopySettings {
    agon: PathBuf,
    game: GameName,
    starts: GameStarts,
    /// The folder for working copies. `None` is the system's folder for temporary files.
    pub scratch: Option<PathBuf>,
}

impl CopySettings {
    pub fn new(agon: &Path, game: GameName, starts: GameStarts) -> Self {
        Self { agon: agon.into(), game, starts, scratch: None }
    }

    /// The engine of `manifest`, whose files are in `kept`. An error is a phrase that follows the
    /// version's name.
    pub fn kept_engine(
        &self,
        name: &str,
        manifest: &Manifest,
        kept: &KeptVersions,
    ) -> Result<ResolvedEngine, String> {
        self.engine(name, manifest, manifest.files.iter().map(|file| kept.file(&file.sha256)))
    }

    /// Like [`CopySettings::kept_engine`], with each file at the path that `sources` gives for it.
    pub fn engine(
        &self,
        name: &str,
        manifest: &Manifest,
        sources: impl IntoIterator<Item = PathBuf>,
    ) -> Result<ResolvedEngine, String> {
        let Manifest { build, root, .. } = manifest;
        let of_other_agon = || "needs another release of agon".to_owned();
        let protocol: Protocol = build.protocol.parse().map_err(|_| of_other_agon())?;
        let mut readable = Vec::from_iter(manifest.sandbox.iter().flatten().map(PathBuf::from));
        let (origin, program) = match &manifest.program {
            KeptProgram::Builtin(builtin) => {
                let is_same = |it: &Builtin| builtin_fingerprint(*it) == build.fingerprint;
                let builtin = builtin.parse().ok().filter(is_same).ok_or_else(of_other_agon)?;
                (Origin::Builtin(builtin), self.agon.clone())
            }
            KeptProgram::Interpreter(typed) => {
                let interpreter = search_for(typed, root, root);
                readable.push(interpreter.clone());
                (Origin::Submission, interpreter)
            }
            KeptProgram::File(path) => (Origin::Submission, root.join(path)),
        };
        let is_builtin = origin != Origin::Submission;
        let is_sandboxed = manifest.sandbox.is_some() && !is_builtin;
        if let Some(why) = is_sandboxed.then(why_no_sandbox).flatten() {
            return Err(format!("needs a sandbox, which this machine cannot give: {why}"));
        }
        let config = EngineConfig {
            agon: self.agon.clone(),
            launch: Launch {
                program: program.into(),
                arguments: manifest.arguments.clone(),
                dir: if is_builtin { ".".into() } else { root.join(&manifest.dir).into() },
                env: manifest.env.clone(),
                limits: Limits {
                    memory: build.memory,
                    processes: manifest.processes,
                    disk: manifest.disk,
                },
                sandbox: is_sandboxed.then(|| sandbox_reading(readable)),
            },
            protocol,
            setup: Setup {
                game: self.game,
                options: manifest.options.clone(),
                memory: build.memory,
                has_set_positions: self.starts == GameStarts::Positions,
            },
            startup: Duration::from_millis(manifest.startup_ms),
            working_copy: None,
        };
        Ok(ResolvedEngine {
            name: name.into(),
            config: Arc::new(config),
            timing: build.timing,
            wall_limit: manifest.wall_limit_ms.map(Duration::from_millis),
            restart: manifest.restart,
            fingerprint: build.fingerprint.clone(),
            files: EngineFiles::default(),
            origin,
            unfit: None,
            hand_in: None,
            copy: (!is_builtin).then(|| WorkingCopy {
                root: root.into(),
                files: manifest.files.iter().cloned().zip(sources).collect(),
                has_program: matches!(manifest.program, KeptProgram::File(_)),
                parent: self.scratch.clone(),
                in_use: Mutex::default(),
            }),
        })
    }
}
