//! Decides what a sandboxed engine may read, and refuses a sandbox that would expose too much.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use agon_model::{Error, Problem};
use agon_process::{Sandbox, real_path};

use crate::{plan::Plan, resolved_engine::ResolvedEngine};

/// The system folders for programs, libraries and settings, which every sandboxed engine may read.
const SYSTEM_FOLDERS: [&str; 12] = [
    "/bin", "/etc", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/proc", "/sbin", "/snap", "/sys",
    "/usr",
];

/// Makes a sandbox in which an engine can read the system folders and the paths in `more`.
pub fn sandbox_reading(more: impl IntoIterator<Item = PathBuf>) -> Sandbox {
    let paths = SYSTEM_FOLDERS.into_iter().map(PathBuf::from).chain(more);
    Sandbox {
        readable: paths.filter_map(|path| real_path(path).ok()).map(OsString::from).collect(),
        writable: Vec::new(),
    }
}

/// Refuses a sandbox that would let its engine read the results or another engine's folder.
pub fn check_sandboxes(plan: &Plan, results: Option<&Path>) -> Result<(), Error> {
    check_sandboxes_of(plan.engines.iter().map(|engine| &**engine), results).map_err(Error::Refused)
}

/// Like [`check_sandboxes`], for any `engines`.
pub fn check_sandboxes_of<'a>(
    engines: impl Iterator<Item = &'a ResolvedEngine> + Clone,
    results: Option<&Path>,
) -> Result<(), Problem> {
    let results = results.map(canonicalize_existing_part);
    let folders = Vec::from_iter(engines.clone().flat_map(|it| {
        let hand_in = it.hand_in.as_ref().map(|hand_in| hand_in.path.clone());
        it.folder().into_iter().chain(hand_in).map(|folder| (&it.name, folder))
    }));
    for engine in engines.filter(|engine| engine.unfit.is_none()) {
        let name = &engine.name;
        for readable in engine.config.launch.sandbox.iter().flat_map(|sandbox| &sandbox.readable) {
            let rival =
                folders.iter().find(|(other, at)| *other != name && at.starts_with(readable));
            let (what, remedy) = match rival {
                _ if results.as_ref().is_some_and(|results| results.starts_with(readable)) => {
                    ("the results".into(), "put the results elsewhere with --out")
                }
                Some((rival, _)) => (format!("the folder of {rival}"), "move that folder"),
                None => continue,
            };
            let readable = readable.display();
            return Err(Problem::new(
                format!(
                    "the sandbox cannot hold {name}: it may read {readable}, which contains {what}"
                ),
                format!("give each engine a `dir` of its own, or {remedy}"),
            ));
        }
    }
    Ok(())
}

/// Makes `path` absolute and follows its symbolic links. Unlike `canonicalize`, this works for a
/// path that does not exist yet.
fn canonicalize_existing_part(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let through = |above: &Path| Some(real_path(above).ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(through).unwrap_or_else(|| path.clone())
}
