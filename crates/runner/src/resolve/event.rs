//! The steps of resolving an event, in order.

use std::{mem, path::Path, sync::Arc, thread};

use agon_config::{
    ConfigError, EventFile, EventSpec, FormatInputs, KeyPath, LoggedGames, SpecProblem,
};
use agon_model::{Entrant, SettingsSource};
use rustc_hash::FxHashMap;

use super::{
    context::{Context, Progress, ResolveError},
    dialect_abilities::GameStarts,
    engine::resolve_engine,
    entrants::list_entrants,
    entries::{EntrySource, resolve_entries},
    listing::Listing,
    openings::{check_max_turns, few_openings_warning, load_openings},
    seeds::apply_seeds,
    tuned_options::resolve_tuned_options,
};
use crate::{plan::Plan, resolved_engine::ResolvedEngine};

/// Reads and resolves the event file at `path`. `agon` is the path of this program.
pub fn load_event(path: &Path, agon: &Path, report: Progress) -> Result<Plan, ConfigError> {
    let file = EventFile::read(path)?;
    let context = Context::new(&file.spec, SettingsSource::EventFile, &file.folder, agon);
    let mut plan = resolve_in(Context { report, ..context }).map_err(|it| it.in_file(&file))?;
    plan.warnings.splice(..0, file.warnings);
    plan.entry_source.file = Some(path.into());
    Ok(plan)
}

/// Resolves an event file. A problem is shown at its place in the file.
pub fn resolve_file(file: &EventFile, agon: &Path) -> Result<Plan, ConfigError> {
    resolve(&file.spec, SettingsSource::EventFile, &file.folder, agon)
        .map_err(|it| it.in_file(file))
}

/// Resolves `spec`, whose paths are relative to `folder`.
pub fn resolve(
    spec: &EventSpec,
    source: SettingsSource,
    folder: &Path,
    agon: &Path,
) -> Result<Plan, ResolveError> {
    resolve_in(Context::new(spec, source, folder, agon))
}

fn resolve_in(mut context: Context) -> Result<Plan, ResolveError> {
    let (Context { spec, source, folder, agon, .. }, context) = (context.clone(), &mut context);
    spec.check()?;
    let mut event = spec.base_event()?;
    let book = load_openings(context, &mut event)?;
    check_max_turns(context, &event, &book)?;

    let listings = list_entrants(context)?;
    let people = spec.people()?;
    check_field(spec, &people, &listings)?;
    event.engines.extend(people.into_iter().map(|(person, _)| person));
    let (starts, mut engines) = (GameStarts::of(&book), Vec::new());
    let entry_source = EntrySource {
        file: None,
        spec: spec.clone(),
        source,
        folder: folder.into(),
        agon: agon.into(),
        event: event.clone(),
        starts,
    };
    for entry in resolve_entries(context, &listings, &event, starts)? {
        engines.extend(entry.engine.map(Arc::new));
        event.engines.push(entry.entrant);
    }
    apply_seeds(context, &mut event)?;
    let tuned = match engines.first().filter(|_| spec.is_tuning()) {
        Some(engine) => resolve_tuned_options(context, engine)?,
        None => Vec::new(),
    };
    let options = engines.first().map(|it| it.config.setup.options.clone()).unwrap_or_default();
    spec.complete_event(&mut event, FormatInputs { openings: book.distinct(), tuned, options })?;

    let cores = thread::available_parallelism().map_or(1, usize::from);
    context.warnings.extend(few_openings_warning(&event, &book, source));
    Ok(Plan {
        concurrency: spec.concurrency.unwrap_or((cores - 1).max(1)),
        pin: spec.pin.unwrap_or(false),
        shard: None,
        is_watched: false,
        logs_all: spec.logs == Some(LoggedGames::All),
        source,
        warnings: mem::take(&mut context.warnings),
        event,
        engines,
        book,
        entry_source,
    })
}

/// Resolves only the first engine of `spec`, for a game outside any event.
pub fn resolve_lone_engine(
    spec: &EventSpec,
    folder: &Path,
    agon: &Path,
) -> Result<ResolvedEngine, SpecProblem> {
    spec.check()?;
    let context = &mut Context::new(spec, SettingsSource::Flags, folder, agon);
    let listings = list_entrants(context)?;
    let none = || KeyPath::of("engine").problem("there is no engine", "add one");
    let first = listings.first().ok_or_else(none)?;
    resolve_engine(context, first, &spec.base_event()?, GameStarts::Plain)?.engine.ok_or_else(none)
}

/// Refuses fewer than two entrants, and a person with the name of an engine.
fn check_field(
    spec: &EventSpec,
    people: &[(Entrant, KeyPath)],
    listings: &[Listing],
) -> Result<(), SpecProblem> {
    let engines =
        FxHashMap::from_iter(listings.iter().map(|it| (it.entrant.name.to_lowercase(), it)));
    for (Entrant { name, .. }, key) in people {
        if let Some(engine) = engines.get(&name.to_lowercase()) {
            let both =
                key.problem(format!("a person and an engine are called `{name}`"), "rename one");
            return Err(both.and(engine.name_key(), "the engine"));
        }
    }
    if spec.keeps_versions() && spec.engine.is_none() {
        let remedy = "add an [[engine]], with a `name` and a `command`";
        return Err(KeyPath::of("format").problem("a league needs an entry", remedy));
    }
    let playing = listings.iter().filter(|listing| !listing.entrant.withdrawn);
    // A league's other versions are in its folder, or have yet to arrive.
    if spec.keeps_versions() || people.len() + playing.count() >= 2 {
        return Ok(());
    }
    if let Some((_, key)) = people.first() {
        return Err(key.problem("an event needs at least two players", "add more names"));
    }
    let last_table = spec.engine.as_ref().map_or(0, Vec::len).saturating_sub(1);
    Err(KeyPath::of("engine").item(last_table).problem(
        "an event needs at least two engines that play",
        "add an [[engine]], such as one with name = \"greedy\" and builtin = \"greedy\", or set \
         format = \"self-play\"",
    ))
}
