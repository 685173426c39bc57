//! Enters the rungs of the built-in ladder, for `ladder = true`.

use agon_config::{EngineSpec, EventSpec, KeyPath, LimitsSpec, SpecProblem};
use agon_engines::ladder::{Rung, rungs};
use agon_model::{Event, TimeControl, keyword::list_keywords};
use agon_rules::GameName;

use super::{
    context::Context, dialect_abilities::GameStarts, engine::resolve_engine,
    entrants::list_entrants, entries::ResolvedEntry, listing::Listing,
};

/// The rungs that the spec asks for. `others` are the spec's own entries.
pub fn resolve_rungs(
    context: &Context,
    others: &[Listing],
    event: &Event,
    starts: GameStarts,
) -> Result<Vec<ResolvedEntry>, SpecProblem> {
    if context.spec.ladder != Some(true) {
        return Ok(Vec::new());
    }
    let rungs = rungs(event.game).ok_or_else(|| {
        let games = Vec::from_iter(GameName::ALL.iter().filter(|&&game| rungs(game).is_some()));
        let remedy = format!("there is one for {}", list_keywords(&games));
        KeyPath::of("ladder").problem(format!("agon has no ladder for {}", event.game), remedy)
    })?;
    let is_rung = |other: &&Listing| rungs.iter().any(|rung| rung.name == other.entrant.name);
    if let Some(other) = others.iter().find(is_rung) {
        let cause = format!("`{}` is the name of a rung of the ladder", other.entrant.name);
        return Err(other.name_key().problem(cause, "give this engine another name"));
    }

    // The rungs have a spec of their own, so that none of the event's limits applies to them.
    let spec =
        &EventSpec { engine: Some(rungs.iter().map(table_of).collect()), ..EventSpec::default() };
    let context = &mut Context::new(spec, context.source, context.folder, context.agon);
    let listings = list_entrants(context)?;
    let resolve = |(listing, rung): (Listing, &Rung)| {
        let entry = resolve_engine(context, &listing, event, starts)?;
        Ok(ResolvedEntry { fixed: Some(rung.elo), ..entry })
    };
    listings.into_iter().zip(rungs).map(resolve).collect()
}

fn table_of(rung: &Rung) -> EngineSpec {
    let time = Some(TimeControl::Nodes(rung.nodes.unwrap_or(1)));
    EngineSpec {
        name: Some(rung.name.into()),
        builtin: Some(rung.builtin),
        random_moves: Some(rung.random_moves),
        limits: LimitsSpec { time, ..LimitsSpec::default() },
        ..EngineSpec::default()
    }
}
