//! The tie-break `direct`: the points that tied engines scored against each other.

use rustc_hash::FxHashSet;

use super::{Tiebreak, sort_row::SortRow};
use crate::Results;

/// Fills in the direct-encounter tie-break: each engine's points against the engines that are still
/// tied with it after the `earlier` tie-breaks. The value stays 0 unless all of the tied engines
/// have played each other.
pub(super) fn fill_direct(entries: &mut [SortRow], results: &Results, earlier: &[Tiebreak]) {
    entries.sort_by(|a, b| a.compare(b, earlier));
    let tied = |a: &SortRow, b: &SortRow| a.compare(b, earlier).is_eq();
    let mut tie_of = vec![0; entries.len()];
    for (tie, members) in entries.chunk_by(tied).enumerate() {
        members.iter().for_each(|entry| tie_of[entry.index] = tie);
    }

    let mut points = vec![0.0; entries.len()];
    let mut opponents = vec![0; entries.len()];
    let mut met = FxHashSet::default();
    for side in results.counted().flat_map(|game| game.sides()) {
        if tie_of[side.engine] == tie_of[side.opponent] {
            points[side.engine] += side.points;
            opponents[side.engine] += usize::from(met.insert((side.engine, side.opponent)));
        }
    }
    for members in entries.chunk_by_mut(tied) {
        if members.iter().all(|entry| opponents[entry.index] == members.len() - 1) {
            members.iter_mut().for_each(|entry| entry.row.direct = points[entry.index]);
        }
    }
}
