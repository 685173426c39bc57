//! Plots ratings over time. Each point is a rating that is fitted to all games up to the end of one
//! event.

use agon_rating::{Rating, Ratings, Results};
use agon_store::CombinedGames;
use serde_json::{Value, json};

use super::axis::{Axis, polyline};
use crate::{tables::fit, words::shortened};

/// The most points on a line. The limit saves time, since the ratings are fitted anew for each
/// point.
const MAX_POINTS: usize = 24;
/// More lines than this cannot be told apart by colour.
const MAX_LINES: usize = 8;

/// The ratings as they stood after each of up to [`MAX_POINTS`] evenly spaced events, with the
/// event's name.
fn ratings_after_events(games: &CombinedGames) -> Vec<(String, Ratings)> {
    let (events, mut results, mut fits) = (games.states.len(), Results::new(), Vec::new());
    for (event, state) in games.states.iter().enumerate() {
        games.add_for_ratings(event, &mut results);
        if (events - 1 - event).is_multiple_of(events.div_ceil(MAX_POINTS)) {
            let name = state.index.event().name.clone();
            fits.extend(fit(&games.versions, &results).ok().map(|ratings| (name, ratings)));
        }
    }
    fits
}

/// A chart with a line for each of the engines that are now rated highest. Returns `None` unless
/// there are several events.
pub fn chart(games: &CombinedGames) -> Option<Value> {
    let fits = (games.states.len() > 1).then(|| ratings_after_events(games))?;
    // Ratings are comparable only within a group of engines that are linked by games. The chart
    // uses group 1, the largest, and leaves out any rating that is only a bound.
    let is_on_scale = |row: &&Rating| row.group == 1 && row.bound.is_none();
    let path = |leader: &Rating| {
        let point = |(at, (_, ratings)): (usize, &(String, Ratings))| {
            let mut rows = ratings.rows().iter().filter(is_on_scale);
            Some((at as f64, rows.find(|row| row.engine == leader.engine)?.elo))
        };
        (leader.engine.clone(), Vec::from_iter(fits.iter().enumerate().filter_map(point)))
    };
    let leaders = fits.last()?.1.rows().iter().filter(is_on_scale).take(MAX_LINES);
    let paths = Vec::from_iter(leaders.map(path));

    let x = Axis::between(-0.25, fits.len() as f64 - 0.75);
    let y = Axis::around(paths.iter().flat_map(|(_, path)| path).map(|&(_, elo)| elo)).vertical();
    let line = |(engine, path): &(String, Vec<(f64, f64)>)| {
        let dot = |&(at, elo): &(f64, f64)| {
            let label = format!("{engine} after {}: {elo:.0}", fits[at as usize].0);
            json!({ "x": x.position(at), "y": y.position(elo), "label": label })
        };
        let dots = Vec::from_iter(path.iter().map(dot));
        json!({ "name": engine, "points": polyline(&x, &y, path.iter().copied()), "dots": dots })
    };
    let tick = |(at, (name, _)): (usize, &(String, Ratings))| json!({ "at": x.position(at as f64), "label": shortened(name, 12) });
    let across = fits.iter().enumerate().rev().step_by(fits.len().div_ceil(4)).map(tick);
    let lines = Vec::from_iter(paths.iter().map(line));
    (!lines.is_empty())
        .then(|| json!({ "across": Vec::from_iter(across), "up": y.ticks(7), "lines": lines }))
}
