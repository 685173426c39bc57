//! Adds up each engine's points and byes, and the tie-breaks that are sums: the score, Buchholz
//! and Sonneborn-Berger.

use super::{Standing, StandingsRules};
use crate::Results;
use crate::game::{from_thousandths, to_thousandths};

/// Makes a row for each engine, indexed by id. It fills in every field except `rank`, `direct` and
/// `decided_by`.
pub(super) fn sum_rows(results: &Results, rules: &StandingsRules) -> Vec<Standing> {
    let blank = |id| Standing { engine: results.name(id).to_owned(), ..Standing::default() };
    let mut rows: Vec<Standing> = results.engines().map(blank).collect();
    let mut margins = vec![0; rows.len()];
    for game in results.counted() {
        let margin = i64::from(to_thousandths(rules.white_margin(game.outcome(), game.score())));
        for (side, margin) in game.sides().into_iter().zip([margin, -margin]) {
            margins[side.engine] += margin;
            let row = &mut rows[side.engine];
            row.games += 1;
            row.points += side.points;
            row.wins += u32::from(side.points == 1.0);
            row.draws += u32::from(side.points == 0.5);
            row.losses += u32::from(side.points == 0.0);
            row.forfeits += u32::from(side.points == 0.0 && game.is_forfeit());
        }
    }
    for (row, margin) in rows.iter_mut().zip(margins) {
        row.score = from_thousandths(margin);
    }
    fill_buchholz_and_sonneborn_berger(&mut rows, results);
    // Byes are added last, so that they affect no tie-break.
    for &(engine, points) in results.byes() {
        rows[engine.index()].points += points;
    }
    rows
}

fn fill_buchholz_and_sonneborn_berger(rows: &mut [Standing], results: &Results) {
    for side in results.counted().flat_map(|game| game.sides()) {
        let opponent_total = rows[side.opponent].points;
        rows[side.engine].buchholz += opponent_total;
        rows[side.engine].sonneborn_berger += side.points * opponent_total;
    }
}
