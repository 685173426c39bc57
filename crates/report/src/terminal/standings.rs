//! The table of standings.

use agon_rating::Standing;
use agon_tournament::EventState;

use super::table::Columns;
use crate::standings_columns;

/// The standings, with a column for each tie-break that decided a place. `state` is `Some` if the
/// standings are those of a single event.
pub fn standings(rows: &[Standing], state: Option<&EventState>) -> String {
    let mut table = Columns::default();
    table.numbers("#", rows.iter().map(|row| row.rank));
    table.text("Engine", rows.iter().map(|row| &row.engine));
    for column in standings_columns::of_standings(rows, state) {
        table.numbers(&column.title, column.cells.iter());
    }
    let decided_by = |row: &Standing| row.decided_by.map_or(String::new(), |by| by.to_string());
    table.text("Decided by", rows.iter().map(decided_by));
    table.render()
}
