//! Writes the result files in an event's folder: the CSV tables, and the JSON file of a format that
//! has one.

use agon_model::FileError;
use agon_store::replace_file;

pub use crate::rating_list::{rating_list, rating_list_path};
use crate::{csv, tables::Tables};

/// Writes every table of an event into its folder. The caller must hold the journal's lock.
pub fn event(tables: &Tables) -> Result<(), FileError> {
    let path = |name: &str| tables.state().index.folder().join(name);
    replace_file(&path("games.csv"), |to| csv::games(tables.state(), to))?;
    replace_file(&path("standings.csv"), |to| csv::standings(&tables.standings, to))?;
    replace_file(&path("crosstable.csv"), |to| csv::crosstable(tables, to))?;
    if let Some(versions) = &tables.versions {
        let current = versions.current().into_iter().filter_map(|row| row.rating.as_ref());
        replace_file(&path("ratings.csv"), |to| csv::ratings(current, to))?;
        replace_file(&path("history.csv"), |to| csv::history(versions, to))?;
    } else if let Ok(ratings) = &tables.ratings {
        replace_file(&path("ratings.csv"), |to| csv::ratings(ratings.rows(), to))?;
    }
    if let Some((name, json)) = tables.state().view().file {
        replace_file(&path(name), |to| writeln!(to, "{json:#}"))?;
    }
    Ok(())
}
