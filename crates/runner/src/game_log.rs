//! Writes the text of a game's log, and of the log of a failed start.

use std::fmt::Write;

use agon_model::{
    GameRecord,
    escape::{printable, printable_lines},
};
use agon_process::{Speaker, Transcript};
use agon_protocol::Engine;
use agon_store::log_files::{EXCHANGE_HEADING, Log, SIDES, STDERR_HEADING, input_name};

use crate::reproduction::instructions;

/// The log of `game`, given the engines that played White and Black, and the options that each had
/// for this game alone. If it `is_private`, a forfeit's log has only the side at fault.
pub fn of_game(
    game: &GameRecord,
    options: &[Vec<(String, String)>; 2],
    [white, black]: [&mut Engine; 2],
    is_private: bool,
) -> Log {
    let GameRecord { id, result, reason, .. } = game;
    let mut text = format!("{id}: {result}, {reason}\n");
    if let (Some(loser), Some(detail)) = (game.forfeiter(), &game.detail) {
        let _ = writeln!(text, "{} {}", printable(loser), printable(detail));
    }
    for ((side, name), options) in SIDES.into_iter().zip(id.names()).zip(options) {
        let options =
            String::from_iter(options.iter().map(|(name, value)| format!(", {name}={value}")));
        let _ = writeln!(text, "{side}: {}{}", printable(name), printable(&options));
    }
    let input = game.forfeiter().map(|loser| {
        let engine = if loser == id.white { &white } else { &black };
        text += &instructions(loser, engine, &input_name(&id.to_string()));
        engine.input().text()
    });
    let sides = SIDES.into_iter().zip([white.transcript(), black.transcript()]).zip(id.names());
    let shown = sides.filter(|(_, name)| !is_private || game.forfeiter() == Some(name));
    text += &format_transcripts(&Vec::from_iter(shown.map(|(side, _)| side)));
    Log { text, input }
}

/// The log of a start that failed.
pub fn of_start(name: &str, why: &str, transcript: &Transcript) -> String {
    format!(
        "{} {}\n{}",
        printable(name),
        printable(why),
        format_transcripts(&[("engine", transcript)])
    )
}

/// Merges the transcripts of `sides` in order of time, and adds the end of each engine's standard
/// error.
fn format_transcripts(sides: &[(&str, &Transcript)]) -> String {
    let mut lines = Vec::new();
    for (side, transcript) in sides {
        lines.extend(transcript.lines().into_iter().map(|entry| (side, entry)));
    }
    lines.sort_by_key(|(_, entry)| entry.at);

    let mut log = EXCHANGE_HEADING.to_owned();
    for (side, entry) in &lines {
        let seconds = (entry.at - lines[0].1.at).as_secs_f64();
        let mark = match entry.speaker {
            Speaker::Agon => '>',
            Speaker::Engine => '<',
            Speaker::Unasked => '?',
            Speaker::Note => '#',
        };
        for line in entry.text.trim_end_matches('\n').split('\n') {
            let _ = writeln!(log, "{seconds:9.4} {side} {mark} {}", printable(line));
        }
    }
    for (side, transcript) in sides {
        let errors = transcript.errors().replace("\r\n", "\n").replace('\t', "    ");
        if !errors.trim().is_empty() {
            let errors = printable_lines(errors.trim_end());
            let _ = writeln!(log, "{STDERR_HEADING}{side}:\n{errors}");
        }
    }
    log
}
