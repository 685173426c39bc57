//! The table of marks.

use agon_model::escape::printable;
use agon_tournament::{
    Status,
    grades::{Grade, Grades},
};

use super::table::Columns;
use crate::{
    grades::{interval, open_verdicts, percent},
    standings_columns::aligned,
};

/// The marks, and then the entries that are too near the pass mark to call.
pub fn grades(grades: &Grades) -> String {
    let Grades { baseline, mark, rows } = grades;
    let status =
        |row: &Grade| if row.status == Status::Ok { String::new() } else { row.status.to_string() };
    let share =
        |row: &Grade| row.share.percent().map_or(String::new(), |it| percent(Some(it)) + "%");
    let ends =
        |row| interval(row).map_or(String::new(), |[low, high]| format!("{low:.1} to {high:5.1}"));
    let mut table = Columns::default();
    table.text("Engine", rows.iter().map(|row| &row.name));
    table.numbers("Games", rows.iter().map(|row| row.share.games()));
    table.numbers("Points", aligned(rows.iter().map(|row| row.share.points())));
    table.numbers("Share", rows.iter().map(share));
    table.numbers("95%", rows.iter().map(ends));
    table.counts("Forfeits", rows.iter().map(|row| row.forfeits));
    table.text(
        "Passed",
        rows.iter().map(|row| row.verdict.map_or(String::new(), |it| it.to_string())),
    );
    table.text("Status", rows.iter().map(status));

    let mut text = table.render()
        + &format!("Shares are against {}, and the pass mark is {mark}%.\n", printable(baseline));
    if let open @ [_, ..] = &open_verdicts(grades)[..] {
        text += "\nToo near to call, or with too few games:\n";
        text.extend(open.iter().map(|line| format!("  {}\n", printable(line))));
    }
    text
}
