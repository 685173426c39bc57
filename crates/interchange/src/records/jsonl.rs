//! Writes training data for an evaluator: one line of JSON for each position in which a move was
//! made.

use std::io::{self, Write};

use agon_model::{Eval, GameRecord, escape::is_control_character};
use agon_rules::Game;
use serde_json::Value;

use super::score_sheet::ScoreSheet;

/// Writes the rows of one game. `record` supplies the time and the evaluation of each turn.
pub fn write(
    sheet: &ScoreSheet,
    record: Option<&GameRecord>,
    to: &mut dyn Write,
) -> io::Result<()> {
    let end = sheet.end.as_ref();
    let id = quoted(sheet.id.as_deref().unwrap_or_default());
    let players = sheet.names.each_ref().map(|name| quoted(name));
    let result = Value::from(end.map(|end| end.result.to_string()));
    let reason = Value::from(end.map(|end| end.reason.to_string()));
    let score = Value::from(end.and_then(|end| Some(end.score?.as_f64())));
    let outcome = format!(r#""result":{result},"reason":{reason},"score":{score}"#);
    let (game, mut position) = (sheet.game(), sheet.opening);
    for (index, (side, played)) in sheet.turns().enumerate() {
        let chosen = index.checked_sub(record.map_or(0, |record| record.opening_turns as usize));
        let reported = record.zip(chosen);
        let [eval, mate] = match reported.and_then(|(record, index)| *record.evals.get(index)?) {
            Some(Eval::Centi(centi)) => [Some(centi), None],
            Some(Eval::Mate { mate }) => [None, Some(mate)],
            None => [None, None],
        }
        .map(Value::from);
        let micros =
            Value::from(reported.and_then(|(game, index)| game.micros.get(index).copied()));
        let (turn, player, book) = (index + 1, &players[side.index()], chosen.is_none());
        write!(to, r#"{{"id":{id},"game":"{game}","turn":{turn},"position":"{position}","#)?;
        write!(to, r#""side":"{side}","player":{player},"move":"{played}","book":{book},"#)?;
        writeln!(to, r#""eval":{eval},"mate":{mate},"micros":{micros},{outcome}}}"#)?;
        position.play_unchecked(played);
    }
    Ok(())
}

/// Quotes `text` as a JSON string that is safe to print in a terminal. JSON's own escaping misses
/// some control characters, so those are escaped here.
fn quoted(text: &str) -> String {
    let inert =
        |c| if is_control_character(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Value::from(text).to_string().chars().map(inert).collect()
}
