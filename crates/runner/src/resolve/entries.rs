//! Resolves all the entries of a spec. A league does so again and again, to see them change.

use std::path::PathBuf;

use agon_config::{EventFile, EventSpec, ProtocolChoice, SpecProblem};
use agon_model::{Entrant, Event, Problem, SettingsSource};
use agon_process::StopFlag;

use super::{
    context::Context, dialect_abilities::GameStarts, engine::resolve_engine,
    entrants::list_entrants, ladder::resolve_rungs, listing::Listing,
};
use crate::{capacity::builds_at_once, parallel::map_in_parallel, resolved_engine::ResolvedEngine};

/// One entry, with all that was found out about it.
#[derive(Default)]
pub struct ResolvedEntry {
    /// The entrant, with its build unless it has withdrawn.
    pub entrant: Entrant,
    /// The engine, unless it has withdrawn.
    pub engine: Option<ResolvedEngine>,
    /// If the engine's first file is an interpreter, its name on `PATH` or else its full path.
    pub interpreter: Option<String>,
    /// If the engine has a sandbox, what it may read besides its own files.
    pub also_reads: Option<Vec<PathBuf>>,
    /// In a league, why the engine's files cannot be read now.
    pub problem: Option<SpecProblem>,
    /// Its fixed rating, if it is a rung.
    pub fixed: Option<f64>,
    /// Whether an earlier reading of a league is still building or trying it.
    pub is_pending: bool,
}

impl ResolvedEntry {
    pub(super) fn pending(listing: &Listing) -> Self {
        Self { entrant: listing.entrant.clone(), is_pending: true, ..Self::default() }
    }
}

/// Resolves `listings`, and adds the rungs if the spec asks for them.
pub fn resolve_entries(
    context: &mut Context,
    listings: &[Listing],
    event: &Event,
    starts: GameStarts,
) -> Result<Vec<ResolvedEntry>, SpecProblem> {
    let mut entries = resolve_listings(context, listings, event, starts)?;
    entries.extend(resolve_rungs(context, listings, event, starts)?);
    Ok(entries)
}

/// Resolves `listings`. If any must be built or tried, several are resolved at once.
pub fn resolve_listings(
    context: &mut Context,
    listings: &[Listing],
    event: &Event,
    starts: GameStarts,
) -> Result<Vec<ResolvedEntry>, SpecProblem> {
    let is_slow =
        |it: &&Listing| it.table.build.is_some() || it.table.protocol == Some(ProtocolChoice::Auto);
    let threads = match listings.iter().filter(is_slow).count() {
        few @ ..2 => few,
        several => several.min(builds_at_once()),
    };
    let blank = Context { warnings: Vec::new(), ..context.clone() };
    let resolve = |listing: &Listing| {
        let mut own = blank.clone();
        let entry = match listing.entrant.withdrawn {
            true => ResolvedEntry { entrant: listing.entrant.clone(), ..ResolvedEntry::default() },
            false => resolve_engine(&mut own, listing, event, starts)?,
        };
        Ok((entry, own.warnings))
    };
    let mut entries = Vec::new();
    map_in_parallel(listings, threads, resolve, |resolved: Result<_, SpecProblem>| {
        let (entry, warnings) = resolved?;
        entries.push(entry);
        context.warnings.extend(warnings);
        Ok(())
    })?;
    Ok(entries)
}

/// Where a plan's entries came from, and the settings that they were resolved for.
#[derive(Clone)]
pub struct EntrySource {
    /// The event file, if there is one. It is then read in place of `spec`.
    pub file: Option<PathBuf>,
    pub spec: EventSpec,
    pub source: SettingsSource,
    pub folder: PathBuf,
    pub agon: PathBuf,
    /// The event, without its engines.
    pub event: Event,
    pub starts: GameStarts,
}

impl EntrySource {
    /// The entries as they are now, for a league. This builds any new hand-in. A league that is
    /// running passes the flag that ends those builds.
    pub fn read(&self, running: Option<&StopFlag>) -> Result<Vec<ResolvedEntry>, Problem> {
        let file = self.file.as_deref().map(EventFile::read).transpose().map_err(Problem::plain)?;
        let spec = file.as_ref().map_or(&self.spec, |file| &file.spec);
        let context = Context::new(spec, self.source, &self.folder, &self.agon);
        let context = &mut Context {
            keeps_versions: true,
            is_running: running.is_some(),
            stop: running.cloned().unwrap_or_default(),
            ..context
        };
        list_entrants(context)
            .and_then(|listings| resolve_entries(context, &listings, &self.event, self.starts))
            .map_err(|problem| self.locate(problem))
    }

    /// Shows `problem` at its place in the event file, if there is one.
    pub fn locate(&self, problem: SpecProblem) -> Problem {
        match self.file.as_deref().map(EventFile::read) {
            Some(Ok(file)) => Problem::plain(file.locate(problem)),
            _ => problem.problem,
        }
    }
}
