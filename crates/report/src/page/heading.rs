//! The page's title, and the facts under it.

use std::collections::BTreeSet;

use agon_model::{Event, units::counted};
use agon_rating::{Outcome, Results};
use agon_tournament::{EventState, format::properties_of};
use serde_json::{Value, json};

/// The title, and facts such as the game, the time control and the number of games. The title is
/// `name` unless there is exactly one event.
pub fn of(states: &[EventState], results: &Results, name: &str, has_colours: bool) -> Value {
    let events = || states.iter().map(|state| state.index.event());
    let mut facts = Vec::from_iter(events().next().map(|event| event.game.to_string()));
    let title = match states {
        [] => name,
        [only] => {
            facts.push(properties_of(only.index.event()).name.into());
            &only.index.event().name
        }
        _ => {
            facts.push(counted(states.len(), "event"));
            name
        }
    };
    let builds = events().flat_map(|event| event.field()).filter_map(|e| e.build.as_ref());
    let controls: BTreeSet<String> = builds.map(|build| build.timing.time.to_string()).collect();
    match controls.len() {
        0 | 1 => facts.extend(controls),
        several => facts.push(counted(several, "time control")),
    }
    let noun =
        if states.is_empty() || events().any(Event::may_have_people) { "player" } else { "engine" };
    facts.extend([counted(results.engines().len(), noun), counted(results.len(), "game")]);

    let played = results.games().iter().filter(|game| !game.is_default());
    if let games @ 1.. = played.clone().count()
        && has_colours
    {
        let wins = played.filter(|game| game.outcome() == Outcome::WhiteWins);
        facts.push(format!("White won {:.0}%", 100.0 * wins.count() as f64 / games as f64));
    }
    let started = states.iter().filter_map(|state| state.index.started()).min();
    facts.extend(started.map(|started| started.strftime("%-d %B %Y").to_string()));
    json!({ "title": title, "facts": facts })
}
