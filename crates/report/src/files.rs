//! Writes the result files in an event's folder: the CSV tables, and the files of its format.

use std::io::{self, Write};

use agon_model::FileError;
use agon_store::replace_file;

pub use crate::rating_list::{rating_list, rating_list_path};
use crate::{csv, tables::Tables, tuned_values};

/// Writes every table of an event into its folder. The caller must hold the journal's lock. A table
/// that another program holds open is an error, but the others are written all the same.
pub fn event(tables: &Tables) -> Result<(), FileError> {
    let mut in_use = Ok(());
    let mut write = |name: &str, table: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let written = replace_file(&tables.state().index.folder().join(name), table);
        if written.as_ref().is_err_and(FileError::is_in_use) {
            in_use = written;
            return Ok(());
        }
        written
    };
    write("games.csv", &|to| csv::games(tables.state(), to))?;
    write("standings.csv", &|to| csv::standings(&tables.standings, to))?;
    write("crosstable.csv", &|to| csv::crosstable(tables, to))?;
    if let Some(rows) = tables.rating_rows() {
        write("ratings.csv", &|to| csv::ratings(rows.iter().copied(), to))?;
    }
    if let Some(versions) = &tables.versions {
        write("history.csv", &|to| csv::history(versions, to))?;
    }
    if let Some(values) = tables.state().format.value_table(tables.state().index) {
        write("tuned.toml", &|to| tuned_values::toml(&values, to))?;
        write("tune.csv", &|to| tuned_values::csv(&values, to))?;
    }
    if let Some((name, json)) = tables.state().view().file {
        write(name, &|to| writeln!(to, "{json:#}"))?;
    }
    in_use
}
