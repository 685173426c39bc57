//! Finds where a table of results begins in a file, and how its cells are separated.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
};

use agon_model::FileError;

use super::{csv, header::Header, line_limit::LineLimit, markdown};
use crate::{results_builder::ResultsBuilder, text::read_error};

/// The place of a table's header row. A title or prose may come before it.
pub struct TableStart {
    lines_before: u64,
    syntax: Syntax,
}

enum Syntax {
    Csv { delimiter: u8 },
    Markdown,
}

impl TableStart {
    /// Looks for a header in `start`, the first part of a file.
    pub fn find(start: &str) -> Option<Self> {
        let next_lines = start.lines().skip(1).chain([""]);
        (0..).zip(start.lines().zip(next_lines)).find_map(|(lines_before, (line, next))| {
            let syntax = if markdown::is_header(line, next) {
                Syntax::Markdown
            } else {
                Syntax::Csv { delimiter: csv::delimiter_of(line, |it| Header::of(it).is_some())? }
            };
            Some(Self { lines_before, syntax })
        })
    }

    /// Reads the table into `results`. `text` is the whole file.
    pub fn read(
        self,
        text: &mut dyn BufRead,
        path: &Path,
        results: &mut ResultsBuilder,
    ) -> Result<(), FileError> {
        for _ in 0..self.lines_before {
            text.skip_until(b'\n').map_err(read_error(path))?;
        }
        let mut text = LineLimit::new(text);
        let (text, lines_before): (&mut dyn Read, _) = (&mut text, self.lines_before);
        match self.syntax {
            Syntax::Csv { delimiter } => csv::read(text, delimiter, lines_before, path, results),
            Syntax::Markdown => markdown::read(BufReader::new(text), lines_before, path, results),
        }
    }
}
