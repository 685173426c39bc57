//! A knockout's bracket, with room for the matches to come.

use agon_record::{Decider, Ledger, Match, Tally};
use serde_json::{Value, json};

use super::games_link;

/// Earlier rounds of a larger field are left to the list of games.
const MOST_ROUNDS: usize = 7;

pub fn of(tally: &Tally) -> Option<Value> {
    let bracket = tally.bracket()?;
    let rounds = bracket.rounds.first()?.len().ilog2() as usize + 1;
    let round = |index: usize| {
        let later = rounds - 1 - index;
        let title = match later {
            0 => "Final".into(),
            1 => "Semi-finals".into(),
            2 => "Quarter-finals".into(),
            _ => format!("Round {}", index + 1),
        };
        let matches = match bracket.rounds.get(index) {
            Some(matches) => matches.iter().map(|played| one(played, tally.ledger)).collect(),
            None => vec![Value::Null; 1 << later],
        };
        json!({ "title": title, "matches": matches })
    };
    Some(json!({
        "rounds": Vec::from_iter((rounds.saturating_sub(MOST_ROUNDS)..rounds).map(round)),
        "champion": bracket.champion().map(|seat| tally.ledger.name(seat)),
    }))
}

fn one(played: &Match, ledger: &Ledger) -> Value {
    let names = played.seats.map(|seat| seat.map(|seat| ledger.name(seat)));
    let link = names[0].zip(names[1]).map(|(first, second)| games_link(first, Some(second)));
    let side = |side: usize| {
        json!({
            "engine": names[side],
            "points": link.is_some().then(|| played.points[side].to_string()),
            "has_won": played.winner.is_some_and(|(seat, _)| Some(seat) == played.seats[side]),
        })
    };
    let how = match played.winner {
        Some((_, Decider::Score)) => Some(format!("on the score, {:+}", played.score.abs())),
        Some((_, Decider::Seed)) => Some("as the better seed".into()),
        _ => None,
    };
    json!({ "sides": [side(0), side(1)], "link": link, "how": how })
}
