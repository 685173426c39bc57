//! The result of one game, from the candidate's side.

/// A larger margin counts as this much, so that one huge win cannot outweigh many close games.
const MARGIN_CAP: f64 = 10.0;

/// The bonus that is added to the margin of every win.
const WIN_BONUS: f64 = 0.5;

/// A game from the candidate's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    pub(super) half_points: u8,
    margin: f64,
}

impl GameResult {
    /// The candidate won.
    pub fn won() -> Self {
        Self { half_points: 2, margin: MARGIN_CAP }
    }

    /// The game was drawn.
    pub fn drawn() -> Self {
        Self { half_points: 1, margin: 0.0 }
    }

    /// The candidate lost.
    pub fn lost() -> Self {
        Self { half_points: 0, margin: MARGIN_CAP }
    }

    /// Sets the margin, for the [margin model](super::Model::Margin).
    ///
    /// A win or loss without a margin counts as one by the largest margin. The sign is ignored, and
    /// so is a margin that is not finite.
    #[must_use]
    pub fn with_margin(self, margin: f64) -> Self {
        if margin.is_finite() {
            Self { margin: margin.abs().min(MARGIN_CAP), ..self }
        } else {
            self
        }
    }

    /// What the game is worth to the candidate in the margin model.
    pub(super) fn value(self) -> f64 {
        (f64::from(self.half_points) - 1.0) * (self.margin + WIN_BONUS)
    }
}
