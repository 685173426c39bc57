use agon_rating::Standing;
use agon_record::Tally;

use super::Columns;
use crate::columns;

/// The standings, with each tie-break that decided a place. `tally` is their event's, if one.
pub fn standings(rows: &[Standing], tally: Option<&Tally>) -> String {
    let mut table = Columns::default();
    table.numbers("#", rows.iter().map(|row| row.rank));
    table.text("Engine", rows.iter().map(|row| &row.engine));
    for column in columns::of_standings(rows, tally) {
        table.numbers(&column.title, column.cells.iter());
    }
    let decided_by = |row: &Standing| row.decided_by.map_or(String::new(), |by| by.to_string());
    table.text("Decided by", rows.iter().map(decided_by));
    table.render()
}
