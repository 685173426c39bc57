//! The parts of a heading: the facts under its title, and the link to the index above it.

use std::collections::BTreeSet;

use agon_model::units::counted;
use agon_rating::{Outcome, Results};
use agon_tournament::{JournalIndex, format::properties_of};
use serde_json::{Value, json};

use super::date_axis::day;
use crate::words::names_title;

/// Facts such as the game, the time control and the number of games. `index` is `None` for a file
/// of results. `played` includes the games that do not count.
pub fn facts(
    index: Option<&JournalIndex>,
    results: &Results,
    played: u64,
    has_colours: bool,
) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(event) = index.map(JournalIndex::event) {
        facts.extend([event.game.to_string(), properties_of(event).name.into()]);
        let builds = event.field().filter_map(|entrant| entrant.build.as_ref());
        let controls = BTreeSet::from_iter(builds.map(|build| build.timing.time.to_string()));
        match controls.len() {
            0 | 1 => facts.extend(controls),
            several => facts.push(counted(several, "time control")),
        }
    }
    let noun = match index.map(JournalIndex::event) {
        Some(event) if properties_of(event).keeps_versions => "version".into(),
        event => names_title(event.is_none_or(|it| it.may_have_people())).to_lowercase(),
    };
    facts.extend([counted(results.engines().len(), &noun), counted(results.len(), "game")]);
    facts.extend(not_counted(played, results.len()));

    let played = results.games().iter().filter(|game| !game.is_default());
    if let games @ 1.. = played.clone().count()
        && has_colours
    {
        let wins = played.filter(|game| game.outcome() == Outcome::WhiteWins);
        facts.push(format!("White won {:.0}%", 100.0 * wins.count() as f64 / games as f64));
    }
    facts.extend(index.and_then(JournalIndex::started).map(day));
    facts
}

/// The fact that only so many `games` count of those that were `played`, if that is so.
pub fn not_counted(played: u64, games: usize) -> Option<String> {
    let others = played.saturating_sub(games as u64);
    (others > 0).then(|| format!("{others} more not counted"))
}

/// The link from any other page of a folder to its index.
pub fn index_link() -> Value {
    json!({ "label": "All events", "link": "#" })
}
