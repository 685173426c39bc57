//! Finds the anchor, which is the engine whose rating is fixed, and shifts its group's ratings.

use super::error::MAX_ANCHOR;
use super::estimate::Estimate;
use super::game_totals::GameTotals;
use super::{RatingError, RatingOptions};
use crate::Results;

/// Returns the anchor's index in `totals`, and its rating.
pub(super) fn find_anchor(
    results: &Results,
    totals: &GameTotals,
    options: &RatingOptions,
) -> Result<Option<(usize, f64)>, RatingError> {
    let Some((name, elo)) = options.anchor.clone() else { return Ok(None) };
    if !(-MAX_ANCHOR..=MAX_ANCHOR).contains(&elo) {
        return Err(RatingError::AnchorOutOfRange(elo));
    }
    let names = || totals.engines.iter().map(|engine| results.name(engine.id));
    match names().position(|engine| engine == name) {
        Some(engine) => Ok(Some((engine, elo))),
        None => {
            Err(RatingError::UnknownAnchor { name, players: names().map(Into::into).collect() })
        }
    }
}

/// If the anchor is in `group`, shifts all of the group's ratings by the amount that gives the
/// anchor its fixed rating.
pub(super) fn apply_anchor(
    estimates: &mut [Estimate],
    group: &[usize],
    anchor: Option<(usize, f64)>,
) {
    let anchor = anchor.filter(|(engine, _)| group.contains(engine));
    let (from, to) = anchor.map_or((0.0, 0.0), |(engine, elo)| (estimates[engine].elo, elo));
    for &engine in group {
        estimates[engine].elo = estimates[engine].elo - from + to;
    }
}
