//! Reads a CSV table, as a spreadsheet saves it or a person types it.

use std::{io::Read, path::Path};

use agon_model::{FileError, Problem};
use csv::{ErrorKind, ReaderBuilder, StringRecord};

use super::header::Header;
use crate::{results_builder::ResultsBuilder, text::read_error};

/// Reads `text`, which begins with a header row that has `lines_before` it in the file.
pub fn read(
    text: impl Read,
    delimiter: u8,
    lines_before: u64,
    path: &Path,
    results: &mut ResultsBuilder,
) -> Result<(), FileError> {
    let mut header = None;
    for_each_row(text, delimiter, lines_before, path, &mut |row, line| {
        results.move_to_line(line);
        add_row(row, delimiter, &mut header, results)
    })
}

/// The delimiter that makes `line` a row which `is_header` accepts, if any does.
pub fn delimiter_of(line: &str, is_header: impl Fn(&StringRecord) -> bool) -> Option<u8> {
    b",;\t|".iter().copied().find(|&it| is_header(&line.split(char::from(it)).collect()))
}

/// Takes a row, and a function that gives its line.
pub type RowReader<'a> = &'a mut dyn FnMut(&StringRecord, &dyn Fn() -> u64) -> Result<(), Problem>;

/// Passes each row of `text` to `take`. The text has `lines_before` it in the file.
pub fn for_each_row(
    text: impl Read,
    delimiter: u8,
    lines_before: u64,
    path: &Path,
    take: RowReader,
) -> Result<(), FileError> {
    let mut rows = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.chain(&b"\n\n"[..]));
    let mut row = StringRecord::new();
    while rows.read_record(&mut row).map_err(|error| file_error(error, path))? {
        // Two newlines were appended to the input above. They can end up inside a cell only if that
        // cell's quote is never closed.
        let unclosed = rows.is_done() || row.as_slice().ends_with("\n\n");
        let line = || {
            let spanned = row.as_slice().matches('\n').count() as u64;
            lines_before + rows.position().line() - spanned - u64::from(!unclosed)
        };
        let taken = match unclosed {
            true => Err(Problem::new("a quotation mark is never closed", "close it, or delete it")),
            false => take(&row, &line),
        };
        taken.map_err(|problem| FileError::at_line(path, line(), problem))?;
    }
    Ok(())
}

/// Adds `row` to `results`, or makes it the `header`. A header comes again where two files were
/// joined.
fn add_row(
    row: &StringRecord,
    delimiter: u8,
    header: &mut Option<Header>,
    results: &mut ResultsBuilder,
) -> Result<(), Problem> {
    let problem = match header {
        Some(header) => match header.add_row(row, char::from(delimiter), results) {
            Ok(()) => return Ok(()),
            Err(problem) => problem,
        },
        None => Problem::new("the header is inside quotation marks", "delete them"),
    };
    *header = Some(Header::of(row).ok_or(problem)??.begin(results));
    Ok(())
}

fn file_error(error: csv::Error, path: &Path) -> FileError {
    let cause = error.to_string();
    match error.into_kind() {
        ErrorKind::Io(error) => read_error(path)(error),
        _ => FileError::bad_file(path, Problem::plain(cause)),
    }
}
