//! Reads the tables of results in a Markdown document, and skips its prose and its other tables.

use std::{io::BufRead, path::Path};

use agon_model::{FileError, Problem};
use csv::StringRecord;

use super::header::Header;
use crate::{results_builder::ResultsBuilder, text::read_error};

/// Whether `line` is the header of a table of results, given the `next` line.
pub fn is_header(line: &str, next: &str) -> bool {
    is_rule(next) && Header::of(&cells(line)).is_some()
}

/// Reads `text`, which begins with a header row that has `lines_before` it in the file.
pub fn read(
    text: impl BufRead,
    lines_before: u64,
    path: &Path,
    results: &mut ResultsBuilder,
) -> Result<(), FileError> {
    let mut lines = (lines_before + 1..).zip(text.lines()).peekable();
    // The latest table of results, and whether the current table is that one.
    let (mut header, mut is_wanted) = (None::<Header>, false);
    let mut is_in_table = false;
    while let Some((number, line)) = lines.next() {
        let line = line.map_err(read_error(path))?;
        let at_line = |problem| FileError::at_line(path, number, problem);
        if is_rule(&line) {
            continue;
        }
        let row = cells(&line);
        let is_above_rule = matches!(lines.peek(), Some((_, Ok(next))) if is_rule(next));
        // After a gap, a line with a bar may be prose, or may go on with the table.
        let fits = header.as_ref().is_some_and(|header| header.width() == row.len());
        let is_row = line.trim_start().starts_with('|') || row.len() > 1 && (is_in_table || fits);
        match (is_above_rule.then(|| Header::of(&row)).flatten(), &header) {
            (Some(next), _) => {
                let next = next.map_err(at_line)?;
                // A document often sums up its games in a second table.
                is_wanted =
                    header.as_ref().is_none_or(|old| old.is_per_game() == next.is_per_game());
                if is_wanted {
                    header = Some(next.begin(results));
                } else {
                    let cause =
                        "this table is left out, as it may hold the same games as the first";
                    results.warn(Some(number), Problem::new(cause, "give it a file of its own"));
                }
            }
            _ if is_above_rule && !is_in_table => {
                is_wanted = false;
                if header.as_ref().is_some_and(|header| header.shares_a_player_column(&row)) {
                    let cause = "this table is left out, as its columns give no results";
                    let remedy = "if it holds games, name its columns as in the table before";
                    results.warn(Some(number), Problem::new(cause, remedy));
                }
            }
            (None, Some(header)) if is_row && is_wanted => {
                results.move_to_line(&|| number);
                let added = header.add_row(&row, '|', results);
                added
                    .or_else(|problem| header.is_repeated_in(&row).then_some(()).ok_or(problem))
                    .map_err(at_line)?;
            }
            _ => {}
        }
        is_in_table = is_row || is_above_rule;
    }
    Ok(())
}

/// Whether `line` is like `|---|:-:|`, the line under a header. Org mode and `psql` put `+` between
/// the columns.
fn is_rule(line: &str) -> bool {
    let is_drawn = line.chars().all(|c| "|+-:=".contains(c) || c.is_whitespace());
    is_drawn && line.contains(['|', '+']) && line.contains(['-', '='])
}

/// Splits a row at its bars. The first and the last bar are optional, and `\|` is a bar in a cell.
fn cells(line: &str) -> StringRecord {
    let line = line.trim();
    let mut characters = line.strip_prefix('|').unwrap_or(line).chars().peekable();
    let (mut row, mut cell) = (StringRecord::new(), String::new());
    while let Some(character) = characters.next() {
        match character {
            '|' => row.push_field(without_markup(&std::mem::take(&mut cell))),
            '\\' => cell.push(characters.next_if(char::is_ascii_punctuation).unwrap_or('\\')),
            _ => cell.push(character),
        }
    }
    if !cell.is_empty() {
        row.push_field(without_markup(&cell));
    }
    row
}

/// The text of a cell that is emphasised, is code or is a link. Winners are often in bold.
fn without_markup(mut cell: &str) -> &str {
    loop {
        cell = cell.trim();
        let within = |mark: char| cell.strip_prefix(mark)?.strip_suffix(mark);
        let label = || Some(cell.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?.0);
        // Nothing inside code is markup.
        if let Some(code) = within('`') {
            return code.trim_matches('`').trim();
        }
        match "*_".chars().find_map(within).or_else(label) {
            Some(inner) => cell = inner,
            None => return cell,
        }
    }
}
