//! Tells an organiser what an event is waiting for.

use std::collections::BTreeSet;

use agon_model::units::{counted, listed};
use agon_tournament::{EventState, RoundSheet, SheetGame};

/// Sentences that say which results of the current round are missing, or what comes next. `command`
/// gives the command line of one of agon's commands on this event.
pub fn next_step(state: &EventState, command: &dyn Fn(&str) -> String) -> String {
    let (index, sheets) = (state.index, state.round_sheets());
    let Some(round) = RoundSheet::current(&sheets) else {
        return format!("To draw round 1: {}", command("pair"));
    };
    let number = round.number;
    if round.is_complete() {
        return match state.next_round() {
            Some(_) => format!("Round {number} is complete. To draw the next: {}", command("pair")),
            None => "The event is complete.".into(),
        };
    }
    let people = index.people();
    let mut lines = Vec::new();
    for (count, what, name) in [
        (2, "", "result"),
        (1, " between a person and an engine", "play"),
        (0, " between engines", "run"),
    ] {
        let is_of_kind = |game: &&SheetGame| {
            game.key.players.iter().filter(|it| people.contains(it)).count() == count
        };
        let games = Vec::from_iter(round.awaited().filter(is_of_kind));
        let names = games.iter().map(|game| game.key.players.map(|it| index.name(it)).join(" - "));
        if !games.is_empty() {
            let (results, names) = (counted(games.len(), "result"), listed(names, games.len()));
            let arguments = ["", " --name NAME", " WHITE BLACK RESULT"][count];
            lines.push(format!(
                "Round {number} waits for {results}{what}: {names}.\n  {}{arguments}",
                command(name)
            ));
        }
    }
    let playing = BTreeSet::from_iter(round.awaited().flat_map(|game| game.key.players));
    for name in playing.into_iter().map(|player| index.name(player)) {
        if index.event().entrant(name).is_some_and(|entrant| !entrant.attends(number)) {
            lines.push(format!(
                "{name} has gone in the middle of a meeting; give the rest with --default."
            ));
        }
    }
    lines.join("\n")
}
