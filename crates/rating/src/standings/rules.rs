//! What an event may choose about its standings.

use rustc_hash::FxHashMap;

use crate::game::to_thousandths;
use crate::{EngineId, Game, Outcome, Tiebreak};

/// How [`standings`](crate::standings()) orders engines and counts their margins.
#[derive(Clone, Debug)]
pub struct StandingsRules {
    pub(super) tiebreaks: Vec<Tiebreak>,
    // Both in thousandths, as a game's score is.
    forfeit_score: i32,
    score_cap: i32,
    scored: bool,
    stages: FxHashMap<EngineId, u32>,
}

impl Default for StandingsRules {
    fn default() -> Self {
        Self {
            tiebreaks: Tiebreak::DEFAULT.to_vec(),
            forfeit_score: to_thousandths(10.5),
            score_cap: i32::MAX,
            scored: true,
            stages: FxHashMap::default(),
        }
    }
}

impl StandingsRules {
    /// The tie-breaks, in order. Default: [`Tiebreak::DEFAULT`].
    #[must_use]
    pub fn tiebreaks(self, tiebreaks: &[Tiebreak]) -> Self {
        Self { tiebreaks: tiebreaks.to_vec(), ..self }
    }

    /// The winner's margin in a game that has no score. Its sign is ignored. Default: 10.5.
    #[must_use]
    pub fn forfeit_score(self, margin: f64) -> Self {
        Self { forfeit_score: to_thousandths(margin.abs()), ..self }
    }

    /// The most that any one game adds to or takes from a score. Its sign is ignored.
    /// Default: no cap.
    #[must_use]
    pub fn score_cap(self, cap: Option<f64>) -> Self {
        let cap = cap.filter(|cap| cap.is_finite());
        Self { score_cap: cap.map_or(i32::MAX, |cap| to_thousandths(cap.abs())), ..self }
    }

    /// Whether the game has margins at all. If not, every engine's score is 0. Default: it has.
    #[must_use]
    pub fn scored(self, scored: bool) -> Self {
        Self { scored, ..self }
    }

    /// The round of a knockout that each engine reached, which ranks before points.
    /// An engine that is not listed reached round 0.
    #[must_use]
    pub fn stages(self, stages: impl IntoIterator<Item = (EngineId, u32)>) -> Self {
        Self { stages: stages.into_iter().collect(), ..self }
    }

    pub(super) fn stage(&self, engine: EngineId) -> u32 {
        self.stages.get(&engine).copied().unwrap_or(0)
    }

    /// What the game adds to White's score, in thousandths.
    pub(super) fn white_margin(&self, game: &Game) -> i64 {
        if !self.scored {
            return 0;
        }
        let margin = game.thousandths().unwrap_or(match game.outcome() {
            Outcome::WhiteWins => self.forfeit_score,
            Outcome::Draw => 0,
            Outcome::BlackWins => -self.forfeit_score,
        });
        margin.clamp(-self.score_cap, self.score_cap).into()
    }
}
