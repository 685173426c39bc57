//! What there is to say of an event beside its standings and ratings.

use agon_record::{
    Bracket, Conduct, Decider, Ledger, Match, Round, Tally,
    escape::printable,
    units::{counted, roughly},
};

use super::Columns;
use crate::sprt;

/// White's share of the wins, and each engine's time and forfeits.
pub fn conduct(tally: &Tally) -> String {
    let (ledger, all) = (tally.ledger, tally.conduct());
    let field = ledger.field();
    let conduct = field.iter().map(|seat| &all[seat.index()]);
    let forfeits = |conduct: &Conduct| {
        let reasons = conduct.forfeits.iter().map(|(reason, games)| format!("{games} {reason}"));
        reasons.collect::<Vec<_>>().join(", ")
    };
    let mut table = Columns::default();
    table.text("Engine", field.iter().map(|&seat| ledger.name(seat)));
    table.numbers("Time used", conduct.clone().map(|conduct| roughly(conduct.time)));
    table.text("Forfeits", conduct.map(forfeits));

    let losers = tally.games.iter().filter_map(|game| Some(game.loser()? == game.key.seats[1]));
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

/// The withdrawals and rulings, a line each.
pub fn rulings(ledger: &Ledger) -> String {
    let withdrawn = ledger.event().engines.iter().filter(|entrant| entrant.withdrawn);
    let withdrawn = withdrawn.map(|entrant| format!("Withdrawn: {}", entrant.name));
    let rulings = ledger.rulings().iter().enumerate().map(|(at, ruling)| {
        let later = &ledger.rulings()[at + 1..];
        match ruling.amended().is_some_and(|game| later.iter().any(|next| next.concerns(game))) {
            true => format!("Ruling, no longer in force: {ruling}"),
            false => format!("Ruling: {ruling}"),
        }
    });
    let mut lines = Vec::from_iter(withdrawn.chain(rulings));
    // Each shard of an event has its own copy of a replay.
    lines.dedup();
    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
}

/// How the format went: a knockout's matches, the Swiss byes, or an SPRT's result.
pub fn progress(tally: &Tally) -> String {
    let ledger = tally.ledger;
    let mut lines = tally.bracket().map_or(Vec::new(), |bracket| matches(&bracket, ledger));
    if let Some(trial) = tally.trial() {
        lines.extend([sprt::state(&trial), sprt::conclusion(&trial, ledger.event())]);
    }
    byes(ledger) + &String::from_iter(lines.iter().map(|line| format!("{}\n", printable(line))))
}

/// The Swiss byes, a line each.
pub fn byes(ledger: &Ledger) -> String {
    let lines = |round: &Round| -> String {
        let line = |name| format!("Round {}: {} has a bye\n", round.round, printable(name));
        round.byes(ledger.event()).map(line).collect()
    };
    ledger.rounds().iter().map(lines).collect()
}

fn matches(bracket: &Bracket, ledger: &Ledger) -> Vec<String> {
    let describe = |played: &Match| {
        let (winner, decider) = played.winner?;
        let side = usize::from(played.seats[0] != Some(winner));
        let Some(loser) = played.seats[1 - side] else {
            return Some(format!("{} has a bye", ledger.name(winner)));
        };
        let how = match decider {
            Decider::Score => format!(", on the score ({:+})", played.score.abs()),
            Decider::Seed => ", as the better seed".into(),
            Decider::Bye | Decider::Points => String::new(),
        };
        let (won, lost) = (played.points[side], played.points[1 - side]);
        Some(format!("{} beats {} {won}-{lost}{how}", ledger.name(winner), ledger.name(loser)))
    };
    let rounds = (1..).zip(&bracket.rounds).flat_map(|(number, round)| {
        let title = if round.len() == 1 { "Final".into() } else { format!("Round {number}") };
        round.iter().filter_map(describe).map(move |text| format!("{title}: {text}"))
    });
    rounds.collect()
}
