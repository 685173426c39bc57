//! The settings of a test: its hypotheses, error rates and model.

use std::{fmt, str::FromStr};

use crate::{ParseError, keyword};

/// The largest absolute Elo that a hypothesis may have. For a larger value, the normalized model
/// may find no probabilities that satisfy the hypothesis.
const MAX_ELO: f64 = 200.0;

/// How a test measures the candidate's gain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// The candidate's lead in points, divided by the standard deviation of those points. With this
    /// model, the length of a test hardly depends on the share of draws or on the balance of the
    /// openings.
    #[default]
    Normalized,
    /// The candidate's share of the points, as ordinary Elo.
    Logistic,
    /// Like `Normalized`, but uses the margins of the games instead of their points.
    Margin,
}

impl Model {
    /// Every model, the default first.
    pub const ALL: &[Self] = &[Self::Normalized, Self::Logistic, Self::Margin];
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Normalized => "normalized",
            Self::Logistic => "logistic",
            Self::Margin => "margin",
        })
    }
}

impl FromStr for Model {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        keyword::parse("SPRT model", Self::ALL, word)
    }
}

/// The reason why [`Settings::new`] rejected its arguments.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// `elo0` or `elo1` is out of range. The fields are the setting's name and its value.
    #[error("{0} is {1:?}; give a number from -{MAX_ELO} to {MAX_ELO}")]
    Elo(&'static str, f64),
    /// `elo0` is not below `elo1`.
    #[error("elo0 ({0}) is not below elo1 ({1}); make elo1 the larger, as in 0 and 10")]
    Order(f64, f64),
    /// `alpha` or `beta` is out of range. The fields are the setting's name and its value.
    #[error("{0} is {1:?}; give a chance of error above 0 and below 0.5, such as 0.05")]
    Chance(&'static str, f64),
}

/// The hypotheses and error rates of a test. By default, `elo0` is 0, `elo1` is 10, both error
/// rates are 5%, and the model is [`Model::Normalized`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

impl Default for Settings {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: Model::default() }
    }
}

impl Settings {
    /// Creates the settings for a test of H0, "the candidate gains `elo0`", against H1, "the
    /// candidate gains `elo1`".
    ///
    /// # Errors
    /// If any of these does not hold: `-200 <= elo0 < elo1 <= 200`, `0 < alpha < 0.5` and
    /// `0 < beta < 0.5`.
    pub fn new(
        elo0: f64,
        elo1: f64,
        alpha: f64,
        beta: f64,
        model: Model,
    ) -> Result<Self, SettingsError> {
        for (name, elo) in [("elo0", elo0), ("elo1", elo1)] {
            if !(-MAX_ELO..=MAX_ELO).contains(&elo) {
                return Err(SettingsError::Elo(name, elo));
            }
        }
        if elo0 >= elo1 {
            return Err(SettingsError::Order(elo0, elo1));
        }
        for (name, chance) in [("alpha", alpha), ("beta", beta)] {
            if !(chance > 0.0 && chance < 0.5) {
                return Err(SettingsError::Chance(name, chance));
            }
        }
        Ok(Self { elo0, elo1, alpha, beta, model })
    }

    /// The candidate's gain under H0.
    pub fn elo0(&self) -> f64 {
        self.elo0
    }

    /// The candidate's gain under H1.
    pub fn elo1(&self) -> f64 {
        self.elo1
    }

    /// The probability of accepting H1 when H0 is true.
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// The probability of accepting H0 when H1 is true.
    pub fn beta(&self) -> f64 {
        self.beta
    }

    /// The model in which the gains are measured.
    pub fn model(&self) -> Model {
        self.model
    }

    /// The LLR at or below which H0 is accepted.
    pub fn lower(&self) -> f64 {
        self.beta.ln() - (1.0 - self.alpha).ln()
    }

    /// The LLR at or above which H1 is accepted.
    pub fn upper(&self) -> f64 {
        (1.0 - self.beta).ln() - self.alpha.ln()
    }
}
