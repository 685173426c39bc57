//! Finds the engines whose ratings are fixed, and shifts their group's ratings.

use std::collections::BTreeMap;

use super::error::MAX_ANCHOR;
use super::estimate::Estimate;
use super::game_totals::{EngineTotals, GameTotals};
use super::{RatingError, RatingOptions};
use crate::Results;

/// Returns the index in `totals` and the rating of the anchor and of each other fixed engine, in
/// ascending order of index.
pub(super) fn find_fixed(
    results: &Results,
    totals: &GameTotals,
    options: &RatingOptions,
) -> Result<Vec<(usize, f64)>, RatingError> {
    let name_of = |engine: &EngineTotals| results.name(engine.id);
    let mut fixed = BTreeMap::new();
    for (name, elo) in options.anchor.iter().chain(&options.fixed) {
        if !(-MAX_ANCHOR..=MAX_ANCHOR).contains(elo) {
            return Err(RatingError::AnchorOutOfRange(*elo));
        }
        let Ok(engine) = totals.engines.binary_search_by_key(&name.as_str(), name_of) else {
            let players = totals.engines.iter().map(|engine| name_of(engine).into()).collect();
            return Err(RatingError::UnknownAnchor { name: name.clone(), players });
        };
        fixed.insert(engine, *elo);
    }
    Ok(fixed.into_iter().collect())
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
