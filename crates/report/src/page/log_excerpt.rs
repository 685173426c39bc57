//! Takes from a log the few lines that a page shows.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
};

use agon_process::real_path;
use agon_store::log_files::{self, EXCHANGE_HEADING, SIDES, STDERR_HEADING};
use agon_tournament::JournalIndex;

use crate::words::shortened;

/// How many bytes are read from the end of a log. The exchange of two engines fits.
const TAIL_BYTES: u64 = 6 << 20;
const MAX_LINE_CHARS: usize = 160;
/// So many of the last lines that the engine at fault was sent are shown, however much it said
/// afterwards. Its position is among them.
const LAST_REQUESTS: usize = 4;

/// The end of the log called `id`.
pub fn read_log_tail(index: &JournalIndex, id: &str) -> Option<String> {
    // The page may be published, so refuse a log that is a symbolic link to a file outside the
    // event's folder.
    let folder = real_path(index.path().parent()?.join(".")).ok()?;
    let path = real_path(log_files::path(&folder, id)).ok()?;
    let mut file = (path.starts_with(&folder) && path.is_file()).then(|| File::open(path))?.ok()?;
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(TAIL_BYTES))).ok()?;
    let mut bytes = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The last `count` lines of `text`, each cut to a readable length.
pub fn last_lines(text: &str, count: usize) -> String {
    let lines = Vec::from_iter(text.trim_end().lines().rev().take(count).map(shortened_line));
    lines.into_iter().rev().collect::<Vec<_>>().join("\n")
}

pub fn shortened_line(line: &str) -> String {
    shortened(line, MAX_LINE_CHARS)
}

/// The last `count` lines that agon exchanged with the engines, and as many of each one's standard
/// error. `names` replace the colours, and `at_fault` is the index of the side that lost.
pub fn excerpt(log: &str, names: [&str; 2], at_fault: usize, count: usize) -> String {
    let log = log.find(EXCHANGE_HEADING).map_or(log, |exchange| &log[exchange + 1..]);
    let mut parts = log.splitn(3, STDERR_HEADING);
    let lines = Vec::from_iter(parts.next().unwrap_or_default().trim_end().lines());
    let requests = (0..lines.len()).rev().filter(|&at| {
        parts_of(lines[at]).is_some_and(|(_, side, text)| side == at_fault && text.starts_with('>'))
    });
    let tail = lines.len().saturating_sub(count);
    let mut shown = Vec::from_iter(requests.take(LAST_REQUESTS).filter(|&at| at < tail));
    shown.reverse();
    shown.extend(tail..lines.len());

    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(16);
    let mut excerpt = String::new();
    for (nth, &at) in shown.iter().enumerate() {
        if nth > 0 && shown[nth - 1] + 1 < at {
            excerpt += "…\n";
        }
        excerpt += &match parts_of(lines[at]) {
            // What agon sent stays whole, so that an author can paste it.
            Some((time, side, text)) if text.starts_with('>') => {
                format!("{time} {:width$} {text}\n", names[side])
            }
            Some((time, side, text)) => {
                format!("{time} {:width$} {}\n", names[side], shortened_line(text))
            }
            None => shortened_line(lines[at]) + "\n",
        };
    }
    for (side, errors) in parts.filter_map(|part| part.split_once(":\n")) {
        let name = SIDES.iter().position(|it| *it == side).map_or(names[at_fault], |at| names[at]);
        excerpt += &format!("{STDERR_HEADING}{name}:\n{}\n", last_lines(errors, count));
    }
    excerpt.trim_end().into()
}

/// The time, the index of the side, and the rest of a line of the exchange. A start's log has one
/// engine, which counts as the first side.
fn parts_of(line: &str) -> Option<(&str, usize, &str)> {
    let (time, rest) = line.trim_start().split_once(' ')?;
    let (side, text) = rest.split_once(' ').filter(|_| time.parse::<f64>().is_ok())?;
    Some((time, usize::from(side == SIDES[1]), text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floods_hide_neither_the_exchange_nor_the_whole_position() {
        let lines = |start: &str| String::from_iter((1..=100).map(|n| format!("{start} {n}\n")));
        let position = format!("position startpos moves{}", " d1-d7/g7".repeat(60));
        let log = format!(
            "top{EXCHANGE_HEADING}   0.1 Black > {position}\n{}{STDERR_HEADING}Black:\n{}{}",
            lines("   0.2 Black < info"),
            lines("oops"),
            "x".repeat(999)
        );
        let excerpt = excerpt(&log, ["ann", "bo"], 1, 12);
        let start = format!("0.1 bo  > {position}\n…\n0.2 bo  < info 89\n");
        assert!(excerpt.starts_with(&start), "{excerpt}");
        assert!(excerpt.contains("info 100\n\nThe end of standard error, bo:\noops 90\n"));
        assert!(excerpt.ends_with(&format!("\n{}…", "x".repeat(MAX_LINE_CHARS))));
    }
}
