//! One finished game.

use std::fmt;

use crate::EngineId;

/// Who won. White is the side that moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// `1-0`
    WhiteWins,
    /// `1/2-1/2`
    Draw,
    /// `0-1`
    BlackWins,
}

impl Outcome {
    /// White's points: 1, 1/2 or 0.
    pub fn white_points(self) -> f64 {
        match self {
            Self::WhiteWins => 1.0,
            Self::Draw => 0.5,
            Self::BlackWins => 0.0,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WhiteWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::BlackWins => "0-1",
        })
    }
}

/// Converts a score to whole thousandths, so that sums are exact and the same in any order.
pub(crate) fn to_thousandths(score: f64) -> i32 {
    (score.clamp(-2e6, 2e6) * 1000.0).round() as i32
}

pub(crate) fn from_thousandths(thousandths: i64) -> f64 {
    thousandths as f64 / 1000.0
}

/// A finished game. It takes 16 bytes of memory.
///
/// ```
/// use agon_rating::{Game, Outcome, Results};
///
/// let mut results = Results::new();
/// let (ash, birch) = (results.engine("ash"), results.engine("birch"));
/// results.push(Game::new(ash, birch, Outcome::BlackWins).with_score(-3.5));
/// results.push(Game::new(birch, ash, Outcome::WhiteWins).by_forfeit());
/// assert_eq!(results.games()[0].score(), Some(-3.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    white: EngineId,
    black: EngineId,
    // `thousandths` and `has_score` together act as an `Option<i32>`, but take 4 bytes less.
    thousandths: i32,
    has_score: bool,
    outcome: Outcome,
    forfeit: bool,
    default: bool,
}

impl Game {
    /// A game with no score, which nobody forfeited.
    pub fn new(white: EngineId, black: EngineId, outcome: Outcome) -> Self {
        Self {
            white,
            black,
            thousandths: 0,
            has_score: false,
            outcome,
            forfeit: false,
            default: false,
        }
    }

    /// Sets the score, which is White's margin. The score is rounded to a thousandth, and clamped
    /// to 2,000,000 either side of zero. A score that is not finite is ignored.
    #[must_use]
    pub fn with_score(self, score: f64) -> Self {
        if !score.is_finite() {
            return self;
        }
        Self { thousandths: to_thousandths(score), has_score: true, ..self }
    }

    /// Marks the loser as having forfeited.
    #[must_use]
    pub fn by_forfeit(self) -> Self {
        Self { forfeit: true, ..self }
    }

    /// Marks the game as lost by default, without being played. It counts as a forfeit in the
    /// standings, and in no rating.
    #[must_use]
    pub fn by_default(self) -> Self {
        Self { forfeit: true, default: true, ..self }
    }

    /// The same game between two other engines, as for a copy in another
    /// [`Results`](crate::Results).
    pub(crate) fn between(self, white: EngineId, black: EngineId) -> Self {
        Self { white, black, ..self }
    }

    /// The engine that moved first.
    pub fn white(&self) -> EngineId {
        self.white
    }

    /// The engine that moved second.
    pub fn black(&self) -> EngineId {
        self.black
    }

    /// Who won.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// White's margin, if the game has one.
    pub fn score(&self) -> Option<f64> {
        self.has_score.then(|| from_thousandths(self.thousandths.into()))
    }

    /// Whether the loser forfeited.
    pub fn is_forfeit(&self) -> bool {
        self.forfeit
    }

    /// Whether the game was lost [by default](Self::by_default).
    pub fn is_default(&self) -> bool {
        self.default
    }

    /// The game as White sees it, and then as Black sees it.
    pub(crate) fn sides(&self) -> [Side; 2] {
        let (white, black) = (self.white.index(), self.black.index());
        let points = self.outcome.white_points();
        [
            Side { engine: white, opponent: black, points },
            Side { engine: black, opponent: white, points: 1.0 - points },
        ]
    }
}

/// A game from one engine's point of view: its index, its opponent's index, and the points that it
/// scored.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub engine: usize,
    pub opponent: usize,
    pub points: f64,
}

const _: () = assert!(size_of::<Game>() == 16);
