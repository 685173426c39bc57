//! Orders and ranks the rows of the standings by points and tie-breaks.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::{Standing, StandingsRules, Tiebreak, row};
use crate::Results;

/// Ranks every engine of `results`, best first. Engines without games are included.
///
/// ```
/// use agon_rating::{Game, Outcome, Results, StandingsRules, Tiebreak, standings};
///
/// let mut results = Results::new();
/// let (ash, birch) = (results.engine("ash"), results.engine("birch"));
/// results.push(Game::new(ash, birch, Outcome::WhiteWins).with_score(0.5));
/// results.push(Game::new(birch, ash, Outcome::WhiteWins).with_score(7.5));
///
/// let first = &standings(&results, &StandingsRules::default())[0];
/// assert_eq!((first.engine.as_str(), first.score), ("birch", 7.0));
/// assert_eq!(first.decided_by, Some(Tiebreak::Score));
/// ```
pub fn standings(results: &Results, rules: &StandingsRules) -> Vec<Standing> {
    let mut entries: Vec<SortRow> = (results.engines().zip(row::sum_rows(results, rules)))
        .map(|(id, row)| SortRow { index: id.index(), stage: rules.stage(id), row })
        .collect();
    let tiebreaks = rules.tiebreaks.as_slice();
    let before_direct = tiebreaks.iter().position(|&t| t == Tiebreak::Direct).unwrap_or(0);
    fill_direct(&mut entries, results, &tiebreaks[..before_direct]);

    entries.sort_by(|a, b| a.compare(b, tiebreaks).then_with(|| a.row.engine.cmp(&b.row.engine)));
    for place in 0..entries.len() {
        let entry = &entries[place];
        let above = place.checked_sub(1).map(|place| &entries[place]);
        let tied = above.filter(|above| above.compare(entry, tiebreaks).is_eq());
        let rank = tied.map_or(place + 1, |above| above.row.rank);
        let neighbours = above.into_iter().chain(entries.get(place + 1));
        let deciding_tiebreak =
            neighbours.filter_map(|other| entry.deciding_tiebreak(other, tiebreaks)).max();
        entries[place].row.rank = rank;
        entries[place].row.decided_by = deciding_tiebreak.map(|position| tiebreaks[position]);
    }
    entries.into_iter().map(|entry| entry.row).collect()
}

/// A row of the standings, with its engine's index and the knockout round that the engine reached.
struct SortRow {
    index: usize,
    stage: u32,
    row: Standing,
}

impl SortRow {
    /// Returns `Less` if this row ranks higher than `other`.
    fn compare(&self, other: &Self, tiebreaks: &[Tiebreak]) -> Ordering {
        let (ours, theirs) = (&self.row, &other.row);
        let by_points = other.stage.cmp(&self.stage).then(theirs.points.total_cmp(&ours.points));
        tiebreaks.iter().fold(by_points, |order, &tiebreak| {
            order.then_with(|| theirs.tiebreak(tiebreak).total_cmp(&ours.tiebreak(tiebreak)))
        })
    }

    /// The index in `tiebreaks` of the first tie-break in which the two rows differ. Returns `None`
    /// if points or the knockout round already order the rows, or if the rows are equal in every
    /// tie-break.
    fn deciding_tiebreak(&self, other: &Self, tiebreaks: &[Tiebreak]) -> Option<usize> {
        if self.compare(other, &[]).is_ne() {
            return None;
        }
        tiebreaks.iter().position(|&t| self.row.tiebreak(t) != other.row.tiebreak(t))
    }
}

/// Fills in the direct-encounter tie-break: each engine's points against the engines that are still
/// tied with it after the `earlier` tie-breaks. The value stays 0 unless all of the tied engines
/// have played each other.
fn fill_direct(entries: &mut [SortRow], results: &Results, earlier: &[Tiebreak]) {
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
