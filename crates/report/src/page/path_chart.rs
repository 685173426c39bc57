//! Plots a sequential test's path between its bounds.

use agon_tournament::format::view::PathFigure;
use serde_json::{Value, json};

use super::axis::{Axis, polyline};

const MOST_POINTS: usize = 600;

pub fn path_chart(test: &PathFigure) -> Value {
    let (path, [lower, upper]) = (&test.path, test.bounds);
    // Points are picked from the end, so that the last pair is always drawn.
    let points = path.iter().enumerate().rev().step_by(path.len() / MOST_POINTS + 1);
    let points = points.map(|(index, &llr)| (index as f64 + 1.0, llr.into())).chain([(0.0, 0.0)]);

    let x = Axis::between(0.0, path.len() as f64 * 1.03);
    let y = Axis::around(points.clone().map(|(_, llr)| llr).chain([lower, upper])).vertical();

    let end =
        json!({ "x": x.place(path.len() as f64), "y": y.place(test.last), "label": test.state });
    json!({
        "verdict": test.verdict,
        "conclusion": test.conclusion,
        "state": test.state,
        "pentanomial": test.pentanomial,
        "across": x.ticks(7),
        "up": y.ticks(8),
        "bounds": [
            { "at": y.place(upper), "kind": "H1", "label": format!("H1 at {upper:.2}") },
            { "at": y.place(lower), "kind": "H0", "label": format!("H0 at {lower:.2}") },
        ],
        "lines": [{ "points": polyline(&x, &y, points), "dots": [end] }],
    })
}
