//! Describes an entry's files as they are at one moment.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use agon_model::{Build, Error, digest, split_flag};
use agon_process::{FileStamp, is_executable};
use agon_store::kept::{KeptFile, KeptProgram, Manifest};
use agon_tournament::format::properties_of;

use super::settings::CopySettings;
use crate::{
    plan::Plan,
    resolve::ResolvedEntry,
    resolved_engine::{Origin, ResolvedEngine, Unfit},
};

/// An entry's build, ready to be kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// Two snapshots have the same key exactly if they are the same version of the same player.
    pub key: String,
    pub manifest: Manifest,
    /// Where each of the manifest's files is now.
    pub sources: Vec<PathBuf>,
    /// With these, two snapshots are equal only if no file was touched between them.
    stamps: Vec<FileStamp>,
}

impl Snapshot {
    /// Returns `None` if the entry has withdrawn.
    pub fn of(entry: &ResolvedEntry) -> Option<Self> {
        let (engine, build) = entry.engine.as_ref().zip(entry.entrant.build.as_ref())?;
        let config = &engine.config;
        let not_copied = usize::from(entry.interpreter.is_some());
        let sources = Vec::from_iter(engine.files.paths().skip(not_copied).map(PathBuf::from));
        let places = Vec::from_iter(sources.iter().map(|path| without_dots(path)));
        let dir = Path::new(&config.launch.dir);
        let holds_all = |folder: &&Path| places.iter().all(|place| place.starts_with(folder));
        let root = dir.ancestors().find(holds_all).unwrap_or(dir);
        let from_root = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();

        let files =
            sources.iter().zip(&places).zip(engine.files.digests().into_iter().skip(not_copied));
        let files = Vec::from_iter(files.map(|((source, place), digest)| KeptFile {
            path: from_root(place),
            bytes: source.metadata().map_or(0, |file| file.len()),
            sha256: digest.sha256,
            executable: is_executable(source),
        }));
        let manifest = Manifest {
            build: build.clone(),
            program: match (engine.origin, &entry.interpreter) {
                (Origin::Builtin(builtin), _) => KeptProgram::Builtin(builtin.to_string()),
                (_, Some(interpreter)) => KeptProgram::Interpreter(interpreter.clone()),
                (_, None) => KeptProgram::File(files.first()?.path.clone()),
            },
            arguments: config.launch.arguments.clone(),
            options: config.setup.options.clone(),
            env: config.launch.env.clone(),
            root: root.into(),
            dir: from_root(dir),
            files,
            startup_ms: config.startup.as_millis() as u64,
            wall_limit_ms: engine.wall_limit.map(|time| time.as_millis() as u64),
            restart: engine.restart,
            processes: config.launch.limits.processes,
            disk: config.launch.limits.disk,
            sandbox: entry
                .also_reads
                .as_ref()
                .map(|all| all.iter().map(|it| text_of(it)).collect()),
        };
        // A built entry's fingerprint has no interpreter in it.
        let interpreter = entry.interpreter.as_deref().filter(|_| engine.hand_in.is_none());
        let key = key_of(&entry.entrant.name, build, interpreter);
        Some(Self { key, manifest, sources, stamps: engine.files.stamps() })
    }

    /// A file that is new or has been touched since the snapshot `earlier`.
    pub fn touched_since(&self, earlier: &Self) -> Option<&PathBuf> {
        let stamps = &self.stamps[self.stamps.len() - self.sources.len()..];
        let mut files = self.sources.iter().zip(stamps);
        files.find(|(_, stamp)| !earlier.stamps.contains(stamp)).map(|(file, _)| file)
    }

    /// The engine that plays from a copy of the entry's own files.
    pub fn engine(&self, name: &str, settings: &CopySettings) -> Result<ResolvedEngine, String> {
        settings.engine(name, &self.manifest, self.sources.iter().cloned())
    }
}

/// The engines of `plan` as they will be started. In a league they run from copies, which lack any
/// file that is not listed.
pub fn engines_as_copies(plan: &Plan) -> Result<Vec<Arc<ResolvedEngine>>, Error> {
    if !properties_of(&plan.event).keeps_versions {
        return Ok(plan.engines.clone());
    }
    let source = &plan.entry_source;
    let settings = CopySettings::new(&source.agon, source.event.game, source.starts);
    let as_copy = |entry: ResolvedEntry| {
        let copy = match why_no_copy(&entry) {
            _ if entry.fixed.is_some() => return None,
            Some(unfit) => Err(unfit),
            None => Snapshot::of(&entry)?
                .engine(&entry.entrant.name, &settings)
                .map_err(|why| Unfit::at_start(why, String::new())),
        };
        let original = entry.engine?;
        Some(Arc::new(match copy {
            Ok(copy) => ResolvedEngine { hand_in: original.hand_in, ..copy },
            Err(unfit) => ResolvedEngine { unfit: Some(unfit), ..original },
        }))
    };
    let entries = source.read(None).map_err(Error::Refused)?;
    Ok(entries.into_iter().filter_map(as_copy).collect())
}

/// Why no copy can be made of `entry`, if that is so.
pub fn why_no_copy(entry: &ResolvedEntry) -> Option<Unfit> {
    let unreadable = entry.problem.as_ref().map(|it| format!("cannot be copied: {}", it.problem));
    let unreadable = unreadable.map(|why| Unfit::at_start(why, String::new()));
    unreadable.or_else(|| entry.engine.as_ref()?.unfit.clone())
}

/// The key of `player` with `build`. An interpreter counts by its name and not by its contents. A
/// file that the command does not name is found by its path, so that path counts.
fn key_of(player: &str, build: &Build, interpreter: Option<&str>) -> String {
    let mut build = build.clone();
    if let Some(interpreter) = interpreter {
        let name = text_of(Path::new(interpreter).file_name().unwrap_or_default().as_ref());
        let contents = build.files.iter().skip(1).map(|file| &file.sha256);
        build.fingerprint = digest([&name].into_iter().chain(contents));
    }
    let is_named = |path: &&String| build.arguments.iter().any(|it| split_flag(it).1 == *path);
    let paths = build.files.iter().skip(1).map(|file| &file.file).filter(|path| !is_named(path));
    digest([player, &build.identity(), &digest(paths)])
}

/// `path` with each `..` resolved, without looking at the disk.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain
}

/// A path as a manifest stores it.
pub fn text_of(path: &Path) -> String {
    path.to_string_lossy().into()
}
