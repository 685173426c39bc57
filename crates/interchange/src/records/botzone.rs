//! Reads Botzone's match logs. Each JSON object is one game of Amazons on 8x8.

use agon_model::Reason;
use agon_rating::Outcome;
use agon_rules::{GameName, Square, amazons};
use serde_json::{Deserializer, Value};

use super::{
    draft::Draft,
    scanning::{lines, offset},
};

/// The characters to skip between games. The games may be on separate lines, in a JSON array or in
/// a Markdown code fence.
const GAME_SEPARATORS: [char; 7] = ['[', ']', ',', '`', ' ', '\t', '\n'];

/// The offset of the first line that opens a JSON object, if `text` looks like a Botzone log.
pub fn find(text: &str) -> Option<usize> {
    let is_object = |&(at, line): &(usize, &str)| {
        let inner = line.trim_start_matches(GAME_SEPARATORS).strip_prefix('{');
        inner.is_some_and(|inner| {
            text[at + line.len() - inner.len()..].trim_start().starts_with('"')
        })
    };
    text.contains("\"log\"").then(|| lines(text).find(is_object)).flatten().map(|(at, _)| at)
}

pub fn read(text: &str, take: &mut dyn FnMut(Draft)) {
    let mut rest = text[find(text).unwrap_or(0)..].trim_start_matches(GAME_SEPARATORS);
    while !rest.is_empty() {
        let mut draft = Draft::at(offset(text, rest));
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        let end = match values.next().transpose() {
            Ok(game) => {
                read_game(&game.unwrap_or_default(), &mut draft);
                values.byte_offset()
            }
            Err(cause) => {
                let cause = format!("it is not whole JSON: {cause}, counting from its first line");
                draft.reject(draft.at, cause);
                rest.find("\n{").unwrap_or(rest.len())
            }
        };
        rest = rest[end..].trim_start_matches(GAME_SEPARATORS);
        take(draft);
    }
}

fn read_game(game: &Value, draft: &mut Draft) {
    let Some(log) = game["log"].as_array() else {
        return draft.reject(draft.at, "it has no `log`, so it is not a Botzone match");
    };
    draft.opening = Some(GameName::AMAZONS_8.start());
    draft.names = [0, 1].map(|side| {
        let known = ["bot", "name", "user"].map(|key| game["players"][side][key].as_str());
        known.into_iter().flatten().next().unwrap_or_default().into()
    });
    // The id is kept in `event` in order to tell games apart. A log has no date, and bots can play
    // exactly the same game twice.
    draft.event = game["_id"].as_str().map(|id| format!("Botzone {id}")).unwrap_or_default();

    let is_finish = |output: &&Value| output["command"] == "finish";
    let finish = log.last().map(|entry| &entry["output"]).filter(is_finish).unwrap_or(&Value::Null);
    let [first, second] = [0, 1].map(|side| number(&game["scores"][side]));
    draft.result = match (number(&finish["display"]["winner"]), first.zip(second)) {
        (Some(0.0), _) => Some(Outcome::WhiteWins),
        (Some(1.0), _) => Some(Outcome::BlackWins),
        (_, Some((first, second))) if first > second => Some(Outcome::WhiteWins),
        (_, Some((first, second))) if first < second => Some(Outcome::BlackWins),
        _ => None,
    };

    let mut turns: Vec<&Value> = log.iter().filter_map(|e| e.get("0").or(e.get("1"))).collect();
    let is_forfeit =
        |last: &mut &Value| !finish["display"]["err"].is_null() || move_of(last).is_none();
    if let Some(last) = turns.pop_if(is_forfeit) {
        draft.reason = Some(match last["verdict"].as_str() {
            Some("TLE") => Reason::Time,
            Some("MLE") => Reason::Memory,
            Some("RE") => Reason::Crash,
            _ => Reason::Illegal,
        });
    }
    for turn in turns {
        let word = move_of(turn).map_or_else(|| turn["response"].to_string(), |mv| mv.to_string());
        draft.push(draft.at, word);
    }
}

/// Reads the move from one turn of the log. The bot's response is a JSON object, or a string that
/// contains one.
fn move_of(turn: &Value) -> Option<amazons::Move> {
    let inner = turn["response"].as_str().and_then(|text| serde_json::from_str(text).ok());
    let response = inner.as_ref().unwrap_or(&turn["response"]);
    let index = |key: &str| (0..8).find(|&n| number(&response[key]) == Some(f64::from(n)));
    let square = |x, y| Square::new(index(x)?, index(y)?);
    Some(amazons::Move::new(square("x0", "y0")?, square("x1", "y1")?, square("x2", "y2")?))
}

/// Reads a JSON number, or a string that contains a number, since bots write both.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}
