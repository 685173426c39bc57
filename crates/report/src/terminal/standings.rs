//! The table of standings.

use agon_model::escape::printable;
use agon_rating::Standing;
use agon_tournament::StandingsTable;

use super::table::Columns;
use crate::{standings_columns, words};

/// The standings, with a column for each tie-break that decided a place, and their notes.
pub fn standings(standings: &StandingsTable) -> String {
    let rows = &standings.rows;
    let mut table = Columns::default();
    table.numbers("#", rows.iter().map(|row| row.rank));
    table.text(words::names_title(standings.may_have_people), rows.iter().map(|row| &row.engine));
    for column in standings_columns::of_standings(standings) {
        table.numbers(&column.title, column.cells.iter());
    }
    let decided_by = |row: &Standing| row.decided_by.map_or(String::new(), |by| by.to_string());
    table.text("Decided by", rows.iter().map(decided_by));
    table.text("Status", rows.iter().map(|row| standings_columns::status(standings, row)));
    standings.notes.iter().fold(table.render(), |text, note| text + &printable(note) + "\n")
}
