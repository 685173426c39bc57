//! Starts a copy of a new build once, and keeps the build if it starts.

use std::{io, path::Path, time::Instant};

use agon_model::{Error, Problem};
use agon_process::StopFlag;
use agon_protocol::Failure;
use agon_store::kept::{KeptProgram, KeptVersions};

use super::{settings::CopySettings, snapshot::Snapshot};
use crate::{
    capacity::default_limits,
    engine_start::{FailedStart, start_for_game},
    fingerprint::{copy_and_verify, sha256},
};

/// What came of trying a build.
pub enum TestResult {
    Kept,
    /// It does not start. The reason is a phrase that follows its name.
    NoStart {
        why: String,
        log: String,
    },
    /// Its files changed meanwhile, so nothing is known.
    Changed,
}

/// Tries `snapshot`, and adds it to `kept` if it starts. An error is the machine's fault.
pub fn try_and_keep(
    name: &str,
    snapshot: &Snapshot,
    settings: &CopySettings,
    kept: &KeptVersions,
    stop: &StopFlag,
) -> Result<TestResult, Error> {
    let engine = match snapshot.engine(name, settings) {
        Ok(engine) => engine,
        Err(why) => return Ok(TestResult::NoStart { why, log: String::new() }),
    };
    if !matches!(snapshot.manifest.program, KeptProgram::Builtin(_)) {
        // Holding the copy here tells a failure to make it from a failure to start it.
        let _copy = match engine.config_to_start() {
            Err(Failure::Unfit(_)) => return Ok(TestResult::Changed),
            Err(Failure::Fault(_, why)) => {
                return Ok(TestResult::NoStart { why, log: String::new() });
            }
            made => made.map_err(|failure| halt(name, failure))?,
        };
        match start_for_game(&engine, default_limits(1), stop) {
            Ok(mut started) => {
                started.quit();
                started.exits(Instant::now());
            }
            Err(FailedStart { failure: Failure::Interrupted, .. }) => {
                return Ok(TestResult::Changed);
            }
            Err(FailedStart { failure: failure @ Failure::System(_), .. }) => {
                return Err(halt(name, failure));
            }
            Err(FailedStart { failure, log }) => {
                return Ok(TestResult::NoStart { why: failure.to_string(), log });
            }
        }
    }
    keep(snapshot, kept)
}

fn keep(snapshot: &Snapshot, kept: &KeptVersions) -> Result<TestResult, Error> {
    for (file, source) in snapshot.manifest.files.iter().zip(&snapshot.sources) {
        let fill = |draft: &Path| match copy_and_verify(source, draft, &file.sha256) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && !source.is_file() => Ok(false),
            copied => copied,
        };
        let is_kept = sha256(&kept.file(&file.sha256)).is_ok_and(|digest| digest == file.sha256);
        if !is_kept && !kept.add_file(&file.sha256, fill)? {
            return Ok(TestResult::Changed);
        }
    }
    kept.add_manifest(&snapshot.key, &snapshot.manifest)?;
    Ok(TestResult::Kept)
}

fn halt(name: &str, failure: Failure) -> Error {
    Error::Halted(Problem::plain(failure).within(format!("this machine cannot try {name}")))
}
