//! One row of the standings, and the sums that fill it: points, byes, score, Buchholz and
//! Sonneborn-Berger.

use crate::game::{from_thousandths, to_thousandths};
use crate::{Results, StandingsRules, Tiebreak};

/// An engine's row in the standings. It holds a value for every tie-break, even for those that the
/// rules do not use.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The rank, from 1. Engines share a rank if they are equal in [knockout
    /// round](StandingsRules::stages), in points, and in every tie-break that the rules use.
    pub rank: usize,
    /// The engine's name.
    pub engine: String,
    /// Games played. A bye is not a game.
    pub games: u32,
    /// Points from games and byes.
    pub points: f64,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost, forfeits included.
    pub losses: u32,
    /// Games lost by a forfeit.
    pub forfeits: u32,
    /// See [`Tiebreak::Score`].
    pub score: f64,
    /// See [`Tiebreak::Direct`].
    pub direct: f64,
    /// See [`Tiebreak::SonnebornBerger`].
    pub sonneborn_berger: f64,
    /// See [`Tiebreak::Buchholz`].
    pub buchholz: f64,
    /// The tie-break that separated this row from a neighbouring row with equal points. If
    /// different tie-breaks separated it from the row above and the row below, this is the one that
    /// is applied later.
    pub decided_by: Option<Tiebreak>,
}

impl Standing {
    /// The engine's value in a tie-break.
    pub fn tiebreak(&self, tiebreak: Tiebreak) -> f64 {
        match tiebreak {
            Tiebreak::Score => self.score,
            Tiebreak::Direct => self.direct,
            Tiebreak::SonnebornBerger => self.sonneborn_berger,
            Tiebreak::Buchholz => self.buchholz,
            Tiebreak::Wins => self.wins.into(),
        }
    }
}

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
    for side in results.counted().flat_map(|game| game.sides()) {
        let opponent_total = rows[side.opponent].points;
        rows[side.engine].buchholz += opponent_total;
        rows[side.engine].sonneborn_berger += side.points * opponent_total;
    }
    // Byes are added last, so that they affect no tie-break.
    for &(engine, points) in results.byes() {
        rows[engine.index()].points += points;
    }
    rows
}
