//! One row of the standings.

use crate::Tiebreak;

/// An engine's row in the standings. It holds a value for every tie-break, even for those that the
/// rules do not use.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The rank, from 1. Engines share a rank if they are equal in [knockout
    /// round](crate::StandingsRules::stages), in points, and in every tie-break that the rules use.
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
