//! Plots ratings against dates.

use agon_rating::Rating;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    axis::{Axis, polyline},
    date_axis::{DateAxis, day, seconds},
};
use crate::words;

/// A chart names its versions only if it has no more than this.
const MAX_LABELS: usize = 10;

/// One rating at one time.
#[derive(Clone, Copy)]
pub struct RatingPoint<'a> {
    pub time: Timestamp,
    pub rating: &'a Rating,
    /// The event after which it stood so, unless it is a version's rating now.
    pub after: Option<&'a str>,
}

/// A chart with a line for each list of points, which is named after its last rating. A chart of
/// one player also has the intervals, and names the versions. Returns `None` if there is no line
/// of two points.
pub fn chart(lines: &[Vec<RatingPoint>], is_one_player: bool) -> Option<Value> {
    lines.iter().find(|line| line.len() > 1)?;
    let all = lines.iter().flatten();
    let error = |point: &RatingPoint| {
        point.rating.error95.filter(|_| is_one_player && point.rating.bound.is_none())
    };
    let ends = |point: &RatingPoint| {
        [-1.0, 1.0].map(|way| point.rating.elo + way * error(point).unwrap_or(0.0))
    };
    let x = DateAxis::around(all.clone().map(|point| point.time));
    let y = Axis::around(all.clone().flat_map(ends)).vertical();
    let line = |points: &Vec<RatingPoint>| {
        let versions = points.chunk_by(|a, b| a.rating.engine == b.rating.engine);
        let has_labels = (2..=MAX_LABELS).contains(&versions.clone().count());
        let dot = |(at, point): (usize, &RatingPoint)| {
            let RatingPoint { time, rating, after } = *point;
            let spread = error(point).map_or(String::new(), |error| format!(" ± {error:.0}"));
            let when = after.map_or("first played".into(), |event| format!("after {event},"));
            let (name, elo) = (&rating.engine, words::rating(rating, 0));
            json!({
                "x": x.axis.position(seconds(time)),
                "y": y.position(rating.elo),
                "interval": error(point).map(|_| ends(point).map(|end| y.position(end))),
                "bound": rating.bound.map(|bound| bound.to_string()),
                "version": (has_labels && at == 0).then(|| name.rfind('@').map_or(&**name, |at| &name[at..])),
                "label": format!("{name}: {elo}{spread}, {when} {}", day(time)),
            })
        };
        let path = points.iter().map(|point| (seconds(point.time), point.rating.elo));
        json!({
            "name": points.last().map(|point| &point.rating.engine),
            "points": polyline(&x.axis, &y, path),
            "is_bound": points.iter().all(|point| point.rating.bound.is_some()),
            "dots": Vec::from_iter(versions.flat_map(|same| same.iter().enumerate()).map(dot)),
        })
    };
    Some(json!({
        "across": x.ticks(),
        "up": y.ticks(7),
        "lines": Vec::from_iter(lines.iter().map(line)),
        "has_bounds": all.clone().any(|point| point.rating.bound.is_some()),
        "is_by_version": all.clone().all(|point| point.after.is_none()),
    }))
}
