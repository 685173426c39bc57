//! Plots an SPRT: the log-likelihood ratio (LLR) after each pair of games, between the two bounds
//! that end the test.

use agon_tournament::format::view::PathFigure;
use serde_json::{Value, json};

use super::axis::{Axis, polyline};

const MAX_POINTS: usize = 600;

pub fn sprt_chart(test: &PathFigure) -> Value {
    let (path, [lower, upper]) = (&test.path, test.bounds);
    // A long test is thinned out to every nth point. Counting from the end ensures that the last
    // pair is drawn.
    let points = path.iter().enumerate().rev().step_by(path.len() / MAX_POINTS + 1);
    let points = points.map(|(index, &llr)| (index as f64 + 1.0, llr.into())).chain([(0.0, 0.0)]);

    let x = Axis::between(0.0, path.len() as f64 * 1.03);
    let y = Axis::around(points.clone().map(|(_, llr)| llr).chain([lower, upper])).vertical();

    let end = json!({
        "x": x.position(path.len() as f64),
        "y": y.position(test.last),
        "label": test.state,
    });
    json!({
        "verdict": test.verdict,
        "conclusion": test.conclusion,
        "state": test.state,
        "pentanomial": test.pentanomial.map(|pairs| pairs.to_string()).join(", "),
        "across": x.ticks(7),
        "up": y.ticks(8),
        "bounds": [
            { "at": y.position(upper), "kind": "H1", "label": format!("H1 at {upper:.2}") },
            { "at": y.position(lower), "kind": "H0", "label": format!("H0 at {lower:.2}") },
        ],
        "lines": [{ "points": polyline(&x, &y, points), "dots": [end] }],
    })
}
