//! Reads a round's sheet, as `agon pair --csv` writes it and an organiser fills it in.

use std::path::Path;

use agon_model::{FileError, Problem, units::parse_number};

use super::{
    named_columns::NamedColumns,
    row::{is_blank, is_empty},
};
use crate::bye::is_bye;

const COLUMNS: NamedColumns<5> = NamedColumns {
    names: [&["white"], &["black"], &["result"], &["margin"], &["round"]],
    required: 3,
};

/// One row of a sheet. Its names and its result are as they were typed.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetRow {
    /// Its line in the file.
    pub line: u64,
    /// Its round, if it states one.
    pub round: Option<u16>,
    /// The player who is named first.
    pub white: String,
    /// The other player. A bye has none.
    pub black: Option<String>,
    /// The result, if it is filled in.
    pub result: Option<String>,
    /// The winner's margin.
    pub margin: Option<f64>,
}

/// The rows of the sheet at `path`.
pub fn read_sheet(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<SheetRow>, FileError> {
    let row = |(line, cells)| row_of(line, cells).map_err(|it| FileError::at_line(path, line, it));
    COLUMNS.read(path, warnings)?.into_iter().map(row).collect()
}

fn row_of(
    line: u64,
    [white, black, result, margin, round]: [String; 5],
) -> Result<SheetRow, Problem> {
    let number = |text: &str, column: &str| {
        let read = (!is_blank(text)).then(|| parse_number(text.trim_start_matches('\'')));
        let in_column = |it: Problem| it.within(format_args!("in the column `{column}`"));
        read.transpose()
            .map_err(|it| in_column(it).or_remedy("format it as a number, and type it again"))
    };
    let round = number(&round, "round")?;
    if round.is_some_and(|it| it.fract() != 0.0 || !(1.0..=u16::MAX.into()).contains(&it)) {
        return Err(Problem::new("the round is not a whole number from 1", "mend it"));
    }
    if is_empty(&white) {
        return Err(Problem::new("the row lacks White's name", "fill it in, or delete the row"));
    }
    let row = SheetRow {
        line,
        round: round.map(|round| round as u16),
        white,
        black: Some(black).filter(|name| !is_empty(name) && !is_bye(name)),
        result: Some(result).filter(|text| !is_blank(text) && text != "*"),
        margin: number(&margin, "margin")?,
    };
    if row.result.is_none() && row.margin.is_some() && row.black.is_some() {
        return Err(Problem::new("the row has a margin and no result", "say who won"));
    }
    Ok(row)
}
