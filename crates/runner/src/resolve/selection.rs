//! Resolves some engines of an event, so that they can be checked without the others.

use std::{path::Path, sync::Arc};

use agon_config::{EventSpec, KeyPath};
use agon_model::{Event, SettingsSource, keyword::nearest, normalize_name};

use super::{
    context::{Context, Progress, ResolveError},
    dialect_abilities::GameStarts,
    entrants::list_entrants,
    entries::resolve_listings,
    openings::load_openings,
};
use crate::{opening_book::Book, resolved_engine::ResolvedEngine};

/// Some engines, and the event that they would play in.
pub struct Selection {
    /// The event, without its engines.
    pub event: Event,
    /// Its openings.
    pub book: Book,
    /// The engines.
    pub engines: Vec<Arc<ResolvedEngine>>,
    /// Warnings, a sentence for each.
    pub warnings: Vec<String>,
}

/// Which engines of an event are wanted.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    /// Their names. With none, all are wanted.
    pub names: &'a [String],
    /// A hand-in to take in place of all that the event's first pattern matches.
    pub entry: Option<&'a Path>,
    /// Where to keep builds, if not beside the event file.
    pub builds: Option<&'a Path>,
}

/// Resolves the `wanted` engines of `spec`, whose paths are relative to `folder`.
pub fn resolve_selection(
    spec: &EventSpec,
    source: SettingsSource,
    folder: &Path,
    agon: &Path,
    Wanted { names, entry, builds }: Wanted,
    report: Progress,
) -> Result<Selection, ResolveError> {
    spec.check()?;
    if entry.is_some() && spec.engine.iter().flatten().all(|table| table.each.is_none()) {
        let remedy = "add an [[engine]] with `each`, or leave --entry out";
        return Err(KeyPath::of("engine").problem("this event takes no hand-ins", remedy).into());
    }
    let context = Context::new(spec, source, folder, agon);
    let builds = builds.map_or(context.builds.clone(), Into::into);
    let mut context =
        Context { keeps_versions: false, only_entry: entry, builds, report, ..context };
    let mut event = spec.base_event()?;
    let book = load_openings(&mut context, &mut event)?;

    let mut listings = list_entrants(&mut context)?;
    let names = Vec::from_iter(names.iter().map(|name| normalize_name(name)));
    let known = || listings.iter().map(|listing| listing.entrant.name.as_str());
    if let Some(name) = names.iter().find(|name| known().all(|known| known != **name)) {
        let remedy = format!("did you mean `{}`?", nearest(name, known()).unwrap_or_default());
        return Err(KeyPath::of("engine")
            .problem(format!("there is no engine `{name}`"), remedy)
            .into());
    }
    listings.retain(|it| names.is_empty() || names.iter().any(|name| *name == it.entrant.name));
    listings.retain(|it| entry.is_none() || it.submission.is_some());
    // An entry that was asked for is tried even if it has withdrawn.
    listings
        .iter_mut()
        .filter(|it| !it.has_no_program())
        .for_each(|it| it.entrant.withdrawn = false);
    let entries = resolve_listings(&mut context, &listings, &event, GameStarts::of(&book))?;
    let engines = entries.into_iter().filter_map(|entry| entry.engine.map(Arc::new)).collect();
    Ok(Selection { event, book, engines, warnings: context.warnings })
}
