//! Formats the parts of an event's summary other than its standings and ratings: the time used,
//! forfeits, rulings and the outcome.

use agon_model::{
    Decision, Reason,
    escape::printable,
    units::{counted, roughly},
};
use agon_tournament::{
    EventState, JournalIndex, PlayerTotals, format::view::FormatView, player_totals,
};

use super::table::Columns;

/// A table of each engine's time used, depth, speed and forfeits, followed by White's share of the
/// wins.
pub fn totals(state: &EventState) -> String {
    let (index, all) = (state.index, player_totals(state));
    let field = index.field();
    let totals = field.iter().map(|player| &all[player.index()]);
    let mut table = Columns::default();
    table.text("Engine", field.iter().map(|&player| index.name(player)));
    table.numbers("Time used", totals.clone().map(|totals| roughly(totals.time)));
    let searched = totals.clone().map(|totals| totals.searched);
    let depths = searched.clone().map(|it| it.mean_depth().map(|depth| format!("{depth:.2}")));
    let speeds = searched.map(|it| it.nodes_per_second().map(in_three_digits));
    for (title, cells) in [("Mean depth", Vec::from_iter(depths)), ("Nodes/s", speeds.collect())] {
        if cells.iter().any(Option::is_some) {
            table.numbers(title, cells.into_iter().map(Option::unwrap_or_default));
        }
    }
    table.text("Forfeits", totals.map(forfeits));

    let played = state.games.iter().filter(|game| game.reason != Reason::Default);
    let losers = played.filter_map(|game| Some(game.loser()? == game.key.players[1]));
    let (wins, whites) = (losers.clone().count(), losers.filter(|&is_black| is_black).count());
    let share = match wins {
        0 => String::new(),
        _ => {
            let (percent, games) =
                (100.0 * whites as f64 / wins as f64, counted(wins, "decided game"));
            format!("White won {whites} of {games} ({percent:.0}%).\n")
        }
    };
    table.render() + &share
}

/// A large number as `850`, `12.3k` or `4.56M`.
fn in_three_digits(number: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| number >= 0.9995 * size).unwrap_or((1.0, ""));
    let scaled = number / size;
    let decimals = [9.995, 99.95].into_iter().filter(|&limit| scaled < limit && size > 1.0).count();
    format!("{scaled:.decimals$}{unit}")
}

/// A line for each current version that has forfeited games.
pub fn forfeits_of_current(state: &EventState) -> String {
    let (index, all) = (state.index, player_totals(state));
    let current = index.event().field().zip(index.field()).filter(|(it, _)| it.is_current());
    let lines = current.map(|(it, player)| (printable(&it.name), forfeits(&all[player.index()])));
    let lines = lines.filter(|(_, forfeits)| !forfeits.is_empty());
    lines.map(|(name, forfeits)| format!("Forfeits of {name}: {forfeits}\n")).collect()
}

fn forfeits(totals: &PlayerTotals) -> String {
    let reasons = totals.forfeits.iter().map(|(reason, games)| format!("{games} {reason}"));
    reasons.collect::<Vec<_>>().join(", ")
}

/// A line for each withdrawn engine and each ruling.
pub fn rulings(index: &JournalIndex) -> String {
    let withdrawn = index.event().engines.iter().filter(|entrant| entrant.withdrawn);
    let withdrawn = withdrawn.map(|entrant| format!("Withdrawn: {}", entrant.name));
    let all = index.effective_rulings();
    let rulings = all.iter().enumerate().map(|(at, ruling)| {
        let is_in_force = match &ruling.decision {
            Decision::ReplayEngine(_) | Decision::Undo { .. } => true,
            Decision::Replay(game) | Decision::Correct(game) => ruling.holds_for(game, &all),
            Decision::Void(game) | Decision::Overrule { game, .. } => {
                all.iter().rposition(|other| other.holds_for(game, &all)) == Some(at)
            }
        };
        format!("Ruling{}: {ruling}", if is_in_force { "" } else { ", no longer in force" })
    });
    let mut lines = Vec::from_iter(withdrawn.chain(rulings));
    // When games are to be replayed, each shard of the event records its own copy of the ruling. A
    // merged journal can therefore have the same ruling several times.
    lines.dedup();
    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
}

/// The lines that the event's format adds, such as the byes, a knockout's matches or an SPRT's
/// verdict.
pub fn format_outcome(state: &EventState) -> String {
    let FormatView { notes, outcome, .. } = state.view();
    notes.iter().chain(&outcome).map(|line| format!("{}\n", printable(line))).collect()
}
