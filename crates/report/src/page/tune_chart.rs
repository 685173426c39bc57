//! Plots how the value of each tuned option moved as the games were played.

use agon_tournament::format::view::ValueTable;
use serde_json::{Value, json};

use super::axis::{Axis, polyline};

const MAX_OPTIONS: usize = 60;
const MAX_POINTS: usize = 200;

/// A small chart for each option. Returns `None` before the first step.
pub fn tune_chart(values: &ValueTable) -> Option<Value> {
    let [_, .., last] = &values.rows[..] else { return None };
    let games = 2.0 * (values.rows.len() - 1) as f64;
    let x = Axis::between(0.0, games * 1.03);
    let steps =
        values.rows.iter().enumerate().skip(1).rev().step_by(values.rows.len() / MAX_POINTS + 1);
    let steps = steps.chain([(0, &values.rows[0])]);
    let charts = values.options.iter().enumerate().take(MAX_OPTIONS).map(|(at, option)| {
        let points = steps.clone().map(|(step, row)| (2.0 * step as f64, row[at]));
        let heights = points.clone().map(|(_, value)| value).chain([option.start]);
        let (low, high) = heights.fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
        // A tenth of the range at least, so that a value which hardly moved looks so.
        let room = ((high - low) * 0.1).max((option.max - option.min) * 0.05);
        let y = Axis::between(low - room, high + room).vertical();
        let end = json!({ "x": x.position(games), "y": y.position(last[at]), "label": last[at] });
        json!({
            "name": option.name,
            "change": format!("{} → {}", option.start, last[at]),
            "range": format!("{} to {}", option.min, option.max),
            "across": x.ticks(5),
            "up": y.ticks_from(if option.is_whole { 1.0 } else { 1e-9 }, 5),
            "bounds": [{ "at": y.position(option.start), "kind": "start", "label": "" }],
            "lines": [{ "points": polyline(&x, &y, points), "dots": [end] }],
        })
    });
    Some(
        json!({ "charts": Vec::from_iter(charts), "options": values.options.len(), "games": games as u64 }),
    )
}
