//! The options for standings: the tie-breaks, and how margins are counted.

use rustc_hash::FxHashMap;

use crate::game::{from_thousandths, to_thousandths};
use crate::{EngineId, Outcome, Tiebreak};

/// How [`standings`](crate::standings()) orders engines and counts their margins.
#[derive(Clone, Debug)]
pub struct StandingsRules {
    pub(super) tiebreaks: Vec<Tiebreak>,
    // `forfeit_score` and `score_cap` are in thousandths, like the score in a `Game`.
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
    /// Sets the tie-breaks, in the order in which they are applied. Default: [`Tiebreak::DEFAULT`].
    #[must_use]
    pub fn tiebreaks(self, tiebreaks: &[Tiebreak]) -> Self {
        Self { tiebreaks: tiebreaks.to_vec(), ..self }
    }

    /// Sets the margin that the winner gets in a game with no score, such as a forfeit. The sign of
    /// `margin` is ignored. Default: 10.5.
    #[must_use]
    pub fn forfeit_score(self, margin: f64) -> Self {
        Self { forfeit_score: to_thousandths(margin.abs()), ..self }
    }

    /// Limits the margin that one game can add to an engine's score or take from it. The sign of
    /// `cap` is ignored. Default: no cap.
    #[must_use]
    pub fn score_cap(self, cap: Option<f64>) -> Self {
        let cap = cap.filter(|cap| cap.is_finite());
        Self { score_cap: cap.map_or(i32::MAX, |cap| to_thousandths(cap.abs())), ..self }
    }

    /// Sets whether games are won by a margin, as in Amazons. If not, every engine's score is 0.
    /// Default: true.
    #[must_use]
    pub fn scored(self, scored: bool) -> Self {
        Self { scored, ..self }
    }

    /// Sets the round of a knockout that each engine reached. An engine that reached a later round
    /// ranks higher, whatever its points. An engine that is not listed counts as having reached
    /// round 0.
    #[must_use]
    pub fn stages(self, stages: impl IntoIterator<Item = (EngineId, u32)>) -> Self {
        Self { stages: stages.into_iter().collect(), ..self }
    }

    /// The margin that a game adds to White's score and takes from Black's, after the cap.
    ///
    /// `score` is White's margin in the game. If there is none, or it is not finite, the winner
    /// gets the [forfeit score](Self::forfeit_score). The result is always 0 if the rules are not
    /// [scored](Self::scored).
    ///
    /// ```
    /// use agon_rating::{Outcome, StandingsRules};
    ///
    /// let rules = StandingsRules::default().score_cap(Some(20.0));
    /// assert_eq!(rules.white_margin(Outcome::WhiteWins, Some(30.5)), 20.0);
    /// assert_eq!(rules.white_margin(Outcome::BlackWins, None), -10.5);
    /// assert_eq!(rules.white_margin(Outcome::Draw, Some(f64::NAN)), 0.0);
    /// ```
    pub fn white_margin(&self, outcome: Outcome, score: Option<f64>) -> f64 {
        if !self.scored {
            return 0.0;
        }
        let without_score = match outcome {
            Outcome::WhiteWins => self.forfeit_score,
            Outcome::Draw => 0,
            Outcome::BlackWins => -self.forfeit_score,
        };
        let score = score.filter(|score| score.is_finite());
        let cap = from_thousandths(self.score_cap.into());
        score.unwrap_or(from_thousandths(without_score.into())).clamp(-cap, cap)
    }

    pub(super) fn stage(&self, engine: EngineId) -> u32 {
        self.stages.get(&engine).copied().unwrap_or(0)
    }
}
