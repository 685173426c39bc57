//! Reads a small CSV table whose columns are known by name, such as a round's sheet.

use std::path::Path;

use agon_model::{FileError, Problem, escape::from_cell, normalize_name};

use super::{
    column_names::ColumnNames,
    csv::{delimiter_of, for_each_row},
    row::{cell, holds_data},
};
use crate::text;

const LARGEST_FILE_MIB: u64 = 64;
const HEADER_WITHIN_LINES: usize = 1000;

/// The columns of one kind of table.
pub struct NamedColumns<const N: usize> {
    /// For each column, the names that it may have. The first is the one that agon writes.
    pub names: [&'static [&'static str]; N],
    /// How many of the first columns a table must have.
    pub required: usize,
}

impl<const N: usize> NamedColumns<N> {
    /// The line and the cells of each row. A column that the table lacks gives empty cells.
    pub fn read(
        &self,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<(u64, [String; N])>, FileError> {
        let text = text::read(path, LARGEST_FILE_MIB, warnings)?;
        let find = |row: &_| {
            let header = ColumnNames::of(row);
            let columns = self.names.map(|names| header.find(names));
            columns[..self.required].iter().all(Option::is_some).then_some((header, columns))
        };
        let mut lines = text.lines().take(HEADER_WITHIN_LINES).enumerate();
        let start =
            lines.find_map(|(at, line)| Some((at, delimiter_of(line, |it| find(it).is_some())?)));
        let (lines_before, delimiter) = start.ok_or_else(|| {
            let wanted = Vec::from_iter(self.names[..self.required].iter().map(|names| names[0]));
            let remedy = format!("save it as CSV, with the columns {}", wanted.join(", "));
            FileError::in_file(path, "has no header row that agon knows", remedy)
        })?;
        let offset: usize = text.split_inclusive('\n').take(lines_before).map(str::len).sum();

        let (mut layout, mut rows) = (None, Vec::new());
        let table = &text.as_bytes()[offset..];
        for_each_row(table, delimiter, lines_before as u64, path, &mut |row, line| {
            // A header comes again where two files were joined.
            if let Some((header, columns)) = find(row) {
                header.check_unique(columns.into_iter().flatten())?;
                layout = Some((columns, row.len()));
                return Ok(());
            }
            let quoted = || Problem::new("the header is inside quotation marks", "delete them");
            let (columns, width) = layout.ok_or_else(quoted)?;
            if holds_data(row, width, delimiter.into())? {
                let text = |column| from_cell(&normalize_name(cell(row, column))).into_owned();
                rows.push((line(), columns.map(text)));
            }
            Ok(())
        })?;
        Ok(rows)
    }
}
