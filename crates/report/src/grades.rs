//! Writes an event's marks as CSV, and words what they leave open.

use std::io::{self, Write};

use agon_model::{escape::cell, units::counted};
use agon_tournament::{
    Status,
    grades::{Grade, Grades, Verdict},
};

use crate::csv::table;

/// A percentage with one decimal, or nothing.
pub(crate) fn percent(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.1}"))
}

/// The ends of an entry's interval, rounded outwards. Rounded to the nearest, an end could seem to
/// be on the other side of the pass mark than the verdict says.
pub(crate) fn interval(row: &Grade) -> Option<[f64; 2]> {
    row.share
        .interval()
        .map(|[low, high]| [(low * 10.0).floor() / 10.0, (high * 10.0).ceil() / 10.0])
}

/// Writes `grades.csv`.
pub fn csv(grades: &Grades, to: &mut dyn Write) -> io::Result<()> {
    let rows = grades.rows.iter().map(|row| {
        let [low, high] = [0, 1].map(|end| percent(interval(row).map(|ends| ends[end])));
        Ok([
            cell(&row.name),
            row.status.to_string(),
            row.share.games().to_string(),
            row.share.points().to_string(),
            percent(row.share.percent()),
            low,
            high,
            row.forfeits.to_string(),
            row.verdict.map_or(String::new(), |verdict| verdict.to_string()),
        ])
    });
    table(to, "engine,status,games,points,share,low95,high95,forfeits,passed".split(','), rows)
}

/// What would settle the verdict of `row`, as a clause. It is `None` if that is settled.
pub(crate) fn what_would_settle(row: &Grade, grades: &Grades) -> Option<String> {
    (row.verdict == Some(Verdict::Unsure)).then(|| match row.share.pairs_to_settle(grades.mark) {
        _ if row.status != Status::Ok => "it was left out, and must be able to play first".into(),
        _ if row.share.games() == 0 => format!("it has not yet played {}", grades.baseline),
        Some(pairs) => {
            format!("about {} would settle it, if it keeps its share", counted(pairs, "more pair"))
        }
        None => {
            "its share is at the pass mark, so more pairs settle it only if that changes".into()
        }
    })
}

/// A line for each entry that is too near the pass mark to call.
pub fn open_verdicts(grades: &Grades) -> Vec<String> {
    let line = |row: &Grade| Some(format!("{}: {}.", row.name, what_would_settle(row, grades)?));
    grades.rows.iter().filter_map(line).collect()
}
