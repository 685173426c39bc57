//! The cells of one row, without the spaces and quotation marks round them.

use agon_model::Problem;
use csv::StringRecord;

/// The cell in `column`. It is empty if the table or the row has no such column.
pub fn cell(row: &StringRecord, column: Option<usize>) -> &str {
    let Some(cell) = column.and_then(|column| row.get(column)) else { return "" };
    let cell = cell.trim_end_matches('\0').trim();
    // The CSV reader leaves the quotes on a cell when a space comes before them.
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}

/// Whether `cell` is empty, or is one of the usual ways to write that there is no value.
pub fn is_blank(cell: &str) -> bool {
    is_empty(cell) || is_one_of(cell, &["na", "n/a", "#n/a", "nan", "null", "none"])
}

/// Whether `cell` holds nothing, or only a dash.
pub fn is_empty(cell: &str) -> bool {
    cell.is_empty() || matches!(cell, "-" | "–" | "—")
}

pub fn is_one_of(cell: &str, words: &[&str]) -> bool {
    !cell.is_empty() && words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Refuses a row that lacks one of its `names`.
pub fn check_names(names: [&str; 2]) -> Result<(), Problem> {
    if names.into_iter().any(is_empty) {
        let remedy = "fill it in, write BYE for a bye, or delete the row";
        return Err(Problem::new("the row lacks a player's name", remedy));
    }
    Ok(())
}

/// Whether `row` is more than an empty row or a comment. A row that is wider than the header is
/// refused.
pub fn holds_data(row: &StringRecord, width: usize, delimiter: char) -> Result<bool, Problem> {
    let is_filled = |cell: &&str| !cell.trim_ascii().is_empty() && *cell != "\x1a";
    // Skip a comment, or the code fence round a table that was copied from a web page.
    let is_remark = matches!(row.as_slice().as_bytes(), [b'#', ..] | [b'`', b'`', b'`', ..]);
    if row.iter().filter(is_filled).nth(usize::from(is_remark)).is_none() {
        return Ok(false);
    }
    if row.len() > width && row.iter().skip(width).any(|cell| is_filled(&cell)) {
        let remedy = match delimiter {
            '|' => "delete the extra cell, or the `|` in a name".into(),
            _ => format!("put quotes round a name or a number that holds a `{delimiter}`"),
        };
        return Err(Problem::new(
            format!("the row has more cells than the header's {width}"),
            remedy,
        ));
    }
    Ok(true)
}
