//! An SPRT's path between its bounds.

use agon_record::Tally;
use serde_json::{Value, json};

use super::axis::{Axis, polyline};
use crate::sprt;

const MOST_POINTS: usize = 600;

pub fn chart(tally: &Tally) -> Option<Value> {
    let trial = tally.trial()?;
    let (test, path) = (trial.walk().sprt(), trial.walk().path());
    let (lower, upper) = (test.settings().lower(), test.settings().upper());
    // From the end, so that the last pair is always drawn.
    let points = path.iter().enumerate().rev().step_by(path.len() / MOST_POINTS + 1);
    let points = points.map(|(index, &llr)| (index as f64 + 1.0, llr.into())).chain([(0.0, 0.0)]);

    let x = Axis::between(0.0, path.len() as f64 * 1.03);
    let y = Axis::around(points.clone().map(|(_, llr)| llr).chain([lower, upper])).upright();
    let state = sprt::state(&trial);
    let end = json!({ "x": x.place(path.len() as f64), "y": y.place(test.llr()), "label": state });
    Some(json!({
        "verdict": test.verdict().to_string(),
        "conclusion": sprt::conclusion(&trial, tally.ledger.event()),
        "state": state,
        "pentanomial": test.pentanomial(),
        "across": x.ticks(7),
        "up": y.ticks(8),
        "bounds": [
            { "at": y.place(upper), "kind": "H1", "label": format!("H1 at {upper:.2}") },
            { "at": y.place(lower), "kind": "H0", "label": format!("H0 at {lower:.2}") },
        ],
        "lines": [{ "points": polyline(&x, &y, points), "dots": [end] }],
    }))
}
