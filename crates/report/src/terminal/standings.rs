use agon_rating::{Standing, Tiebreak};
use agon_record::Tally;

use super::{Columns, aligned};
use crate::words::title;

/// The standings, with each tie-break that decided a place. `tally` is their event's, if one.
pub fn standings(rows: &[Standing], tally: Option<&Tally>) -> String {
    let mut table = Columns::default();
    table.numbers("#", rows.iter().map(|row| row.rank));
    table.text("Engine", rows.iter().map(|row| &row.engine));
    table.numbers("Games", rows.iter().map(|row| row.games));
    table.numbers("Points", aligned(rows.iter().map(|row| row.points)));
    table.numbers("Won", rows.iter().map(|row| row.wins));
    table.counts("Drawn", rows.iter().map(|row| row.draws));
    table.numbers("Lost", rows.iter().map(|row| row.losses));
    table.counts("Forfeits", rows.iter().map(|row| row.forfeits));
    if let Some(tally) = tally {
        let conduct = tally.conduct();
        let seats = rows.iter().map(|row| tally.ledger.seat(&row.engine));
        table.counts("Unplayed", seats.map(|seat| seat.map_or(0, |s| conduct[s.index()].unplayed)));
    }
    for &tiebreak in Tiebreak::ALL.iter().filter(|&&tiebreak| tiebreak != Tiebreak::Wins) {
        let values = rows.iter().map(|row| row.tiebreak(tiebreak));
        let is_a_score = tiebreak == Tiebreak::Score && values.clone().any(|score| score != 0.0);
        if is_a_score || rows.iter().any(|row| row.decided_by == Some(tiebreak)) {
            table.numbers(&title(tiebreak), aligned(values));
        }
    }
    let decided_by = |row: &Standing| row.decided_by.map_or(String::new(), |by| by.to_string());
    table.text("Decided by", rows.iter().map(decided_by));
    table.render()
}
