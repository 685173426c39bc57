//! Lays out the page's list of forfeits, each with the last lines of its game's log.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
};

use agon_model::Reason;
use agon_store::{
    GameReader,
    log_files::{self, EXCHANGE_HEADING, SIDES, STDERR_HEADING, one_side},
};
use agon_tournament::{EventState, GameSummary, JournalIndex, PlayerId};
use serde_json::{Value, json};

use super::links::{game_link, id_prefix};

const MAX_FORFEITS_SHOWN: usize = 50;
const MAX_OWN_FORFEITS_SHOWN: usize = 300;
/// How many bytes are read from the end of a log.
const TAIL_BYTES: u64 = 1 << 20;
/// How many lines are shown from the end of each section of a log.
const TAIL_LINES: usize = 12;
const OWN_TAIL_LINES: usize = 30;
const MAX_LINE_CHARS: usize = 160;

/// The forfeits of `states`. For one `entry`, they are its own, and show only its side of each log.
pub fn of(states: &[EventState], entry: Option<PlayerId>) -> Option<Value> {
    let all = states.iter().flat_map(|state| {
        // A person who did not turn up has left nothing to look at.
        let played = state.games.iter().filter(|summary| summary.reason != Reason::Default);
        let forfeits = played.filter(|summary| summary.reason.is_forfeit());
        let own = forfeits.filter(move |summary| entry.is_none() || summary.loser() == entry);
        own.map(|summary| (state.index, *summary))
    });
    let row = |(index, summary): (&JournalIndex, &GameSummary)| {
        let id = index.id(summary.key).to_string();
        let game = GameReader::of(index).and_then(|mut games| games.get(summary)).ok();
        let link = game_link(&(id_prefix(index, states.len()) + &id), None);
        let side = entry.map(|entry| SIDES[usize::from(summary.key.players[1] == entry)]);
        let log =
            read_log_tail(index, &id).map(|log| side.map_or(log.clone(), |it| one_side(&log, it)));
        let opponent =
            summary.key.players.into_iter().find(|&player| Some(player) != summary.loser());
        json!({
            "opponent": opponent.map(|player| index.name(player)),
            "engine": summary.loser().map(|player| index.name(player)),
            "reason": summary.reason.to_string(),
            "detail": game.and_then(|game| game.detail).map(|detail| shortened_line(&detail)),
            "log": log.map(|log| excerpt(&log, if entry.is_some() { OWN_TAIL_LINES } else { TAIL_LINES })),
            "link": link,
            "id": id,
        })
    };
    let rows = Vec::from_iter(
        all.clone()
            .take(if entry.is_some() { MAX_OWN_FORFEITS_SHOWN } else { MAX_FORFEITS_SHOWN })
            .map(row),
    );
    (!rows.is_empty()).then(|| json!({ "rows": rows, "total": all.count() }))
}

/// The end of the log called `id`.
pub fn read_log_tail(index: &JournalIndex, id: &str) -> Option<String> {
    // The page may be published, so refuse a log that is a symbolic link to a file outside the
    // event's folder.
    let folder = index.path().parent()?.join(".").canonicalize().ok()?;
    let path = log_files::path(&folder, id).canonicalize().ok()?;
    let mut file = (path.starts_with(&folder) && path.is_file()).then(|| File::open(path))?.ok()?;
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL_BYTES))).ok()?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The last lines that agon exchanged with the engines, and the last lines of each side's standard
/// error.
fn excerpt(log: &str, count: usize) -> String {
    let last_lines = |text: &str| {
        let lines = Vec::from_iter(text.trim_end().lines().rev().take(count).map(shortened_line));
        lines.into_iter().rev().collect::<Vec<_>>().join("\n")
    };
    let log = log.find(EXCHANGE_HEADING).map_or(log, |exchange| &log[exchange + 1..]);
    let mut parts = log.splitn(3, STDERR_HEADING);
    let mut excerpt = last_lines(parts.next().unwrap_or_default());
    for (side, errors) in parts.filter_map(|part| part.split_once('\n')) {
        excerpt += &format!("\n{STDERR_HEADING}{}\n{}", shortened_line(side), last_lines(errors));
    }
    excerpt
}

fn shortened_line(line: &str) -> String {
    crate::words::shortened(line, MAX_LINE_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_errors_does_not_hide_the_exchange() {
        let lines = |word: &str| String::from_iter((1..=100).map(|n| format!("{word} {n}\n")));
        let log = format!(
            "{}{STDERR_HEADING}Black:\n{}{}",
            lines("said"),
            lines("oops"),
            "x".repeat(999)
        );
        let excerpt = excerpt(&log, TAIL_LINES);
        assert!(excerpt.starts_with("said 89\n"), "{excerpt}");
        assert!(excerpt.contains("said 100\n\nThe end of standard error, Black:\noops 90\n"));
        assert!(excerpt.ends_with(&format!("\n{}…", "x".repeat(MAX_LINE_CHARS))));
    }
}
