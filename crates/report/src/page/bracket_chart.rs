//! Lays out a knockout's bracket, with empty slots for the matches of future rounds.

use agon_tournament::format::view::{BracketFigure, LevelMatchDecider, MatchFigure};
use serde_json::{Value, json};

use super::links::Links;

/// The bracket shows only this many of the last rounds. The games of earlier rounds are still in
/// the list of games.
const MAX_ROUNDS: usize = 7;

pub fn bracket_chart(bracket: &BracketFigure, links: Links) -> Option<Value> {
    let rounds = bracket.rounds.first()?.len().ilog2() as usize + 1;
    let round = |index: usize| {
        let rounds_after = rounds - 1 - index;
        let title = match rounds_after {
            0 => "Final".into(),
            1 => "Semi-finals".into(),
            2 => "Quarter-finals".into(),
            _ => format!("Round {}", index + 1),
        };
        let matches = match bracket.rounds.get(index) {
            Some(matches) => matches.iter().map(|it| one_match(it, links)).collect(),
            None => vec![Value::Null; 1 << rounds_after],
        };
        json!({ "title": title, "matches": matches })
    };
    Some(json!({
        // The final comes first, so that it is in view on a narrow screen.
        "rounds": Vec::from_iter((rounds.saturating_sub(MAX_ROUNDS)..rounds).rev().map(round)),
        "champion": bracket.champion,
    }))
}

fn one_match(played: &MatchFigure, links: Links) -> Value {
    let names = played.names.each_ref().map(Option::as_deref);
    let link = names[0].zip(names[1]).map(|(first, second)| links.games(first, second));
    let side = |side: usize| {
        json!({
            "engine": names[side],
            "points": link.is_some().then(|| played.points[side].to_string()),
            "has_won": played.winner == Some(side),
        })
    };
    let how = played.decided_by.map(|decider| match decider {
        LevelMatchDecider::Score(margin) => format!("on the score, {margin:+}"),
        LevelMatchDecider::Seed => "as the better seed".into(),
    });
    json!({ "sides": [side(0), side(1)], "link": link, "how": how })
}
