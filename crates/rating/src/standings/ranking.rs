//! Orders and ranks the rows of the standings by points and tie-breaks.

use super::{
    Standing, StandingsRules, Tiebreak, direct_encounter::fill_direct, sort_row::SortRow,
    tiebreak_sums::sum_rows,
};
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
    let mut entries: Vec<SortRow> = (results.engines().zip(sum_rows(results, rules)))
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
