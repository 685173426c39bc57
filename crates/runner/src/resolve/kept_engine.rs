//! Resolves an engine with the key `kept`: a version from a league's folder.

use std::time::Duration;

use agon_config::SpecProblem;
use agon_model::{Entrant, Event, Problem};
use agon_store::kept::read_by_path;

use super::{
    context::Context,
    dialect_abilities::{GameStarts, check_abilities},
    entries::ResolvedEntry,
    limits::EngineLimits,
    listing::Listing,
    paths::expand_path,
};
use crate::kept::{CopySettings, text_of};

/// The keys that a kept version has already.
const OWN_KEYS: [&str; 8] =
    ["build", "builtin", "command", "protocol", "files", "options", "dir", "env"];

/// Resolves the version at `path`. It plays under this event's `limits`, but keeps its sandbox.
pub fn resolve_kept(
    context: &Context,
    listing: &Listing,
    path: &str,
    limits: EngineLimits,
    event: &Event,
    starts: GameStarts,
) -> Result<ResolvedEntry, SpecProblem> {
    let key = listing.key.key("kept");
    if context.keeps_versions {
        let remedy = "enter its program, or compare the two with `agon match`";
        return Err(key.problem("a league cannot enter another league's version", remedy));
    }
    if let Some(extra) = listing.table.given_keys().into_iter().find(|it| OWN_KEYS.contains(it)) {
        let cause = "a kept version is started as its league started it";
        return Err(listing.key.key(extra).problem(cause, "delete this key"));
    }
    let (kept, mut manifest) = read_by_path(&expand_path(context.folder, path))
        .map_err(|error| key.blame(Problem::plain(error)))?;
    let milliseconds = |time: Duration| time.as_millis() as u64;
    (manifest.build.timing, manifest.build.memory) = (limits.timing, limits.resources.memory);
    (manifest.processes, manifest.disk) = (limits.resources.processes, limits.resources.disk);
    manifest.startup_ms = manifest.startup_ms.max(milliseconds(limits.startup));
    manifest.wall_limit_ms = limits.wall_limit.map(milliseconds);
    manifest.restart |= limits.restart;
    if limits.is_sandboxed {
        manifest
            .sandbox
            .get_or_insert_default()
            .extend(limits.reads.iter().map(|path| text_of(path)));
    }

    let settings = CopySettings::new(context.agon, event.game, starts);
    let name = &listing.entrant.name;
    let engine = settings
        .kept_engine(name, &manifest, &kept)
        .map_err(|why| key.blame(Problem::plain(format!("{path} {why}"))))?;
    check_abilities(
        context,
        listing,
        engine.config.protocol,
        event.game,
        starts,
        limits.timing.time,
    )?;
    Ok(ResolvedEntry {
        entrant: Entrant { build: Some(manifest.build), ..listing.entrant.clone() },
        engine: Some(engine),
        ..ResolvedEntry::default()
    })
}
