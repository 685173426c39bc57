//! The options for ratings: the system, fixed and starting ratings, and the first-move advantage.

use std::{fmt, str::FromStr};

use super::StartRating;
use crate::{ParseError, keyword};

/// A rating system. All but the default depend on the order of the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum System {
    /// The ratings under which all the games together are likeliest, on the Elo scale.
    #[default]
    BradleyTerry,
    /// Elo's system, which updates the ratings after each game. Ratings start at 1000, and have no
    /// error bars.
    Elo,
    /// Glicko-2, which updates the ratings after each game. Ratings start at 1500.
    Glicko2,
    /// TrueSkill, which updates the ratings after each game. Ratings start at 25.
    TrueSkill,
    /// Weng and Lin's Bayesian system, which updates the ratings after each game. Ratings start at
    /// 25.
    WengLin,
}

impl System {
    /// Every system, the default first.
    pub const ALL: &[Self] =
        &[Self::BradleyTerry, Self::Elo, Self::Glicko2, Self::TrueSkill, Self::WengLin];

    /// The rating of a new engine. Bradley-Terry has none, since it fits every rating to the games.
    pub fn first_rating(self) -> Option<f64> {
        match self {
            Self::BradleyTerry => None,
            Self::Elo => Some(skillratings::elo::EloRating::default().rating),
            Self::Glicko2 => Some(skillratings::glicko2::Glicko2Rating::default().rating),
            Self::TrueSkill => Some(skillratings::trueskill::TrueSkillRating::default().rating),
            Self::WengLin => Some(skillratings::weng_lin::WengLinRating::default().rating),
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BradleyTerry => "bradley-terry",
            Self::Elo => "elo",
            Self::Glicko2 => "glicko2",
            Self::TrueSkill => "trueskill",
            Self::WengLin => "weng-lin",
        })
    }
}

impl FromStr for System {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        keyword::parse("rating system", Self::ALL, word)
    }
}

/// The options of [`ratings`](crate::ratings()). The default is Bradley-Terry, centred on 0, with
/// no allowance for the first move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RatingOptions {
    pub(super) system: System,
    pub(super) anchor: Option<(String, f64)>,
    pub(super) fixed: Vec<(String, f64)>,
    pub(super) first_move: bool,
    pub(super) start: Vec<StartRating>,
    pub(super) k: Option<f64>,
}

impl RatingOptions {
    /// Chooses the system.
    #[must_use]
    pub fn system(self, system: System) -> Self {
        Self { system, ..self }
    }

    /// Shifts all ratings in the [group](crate::Rating::group) of the engine `name` by the amount
    /// that gives this engine the rating `elo`. This replaces any earlier anchor.
    #[must_use]
    pub fn anchor(self, name: impl Into<String>, elo: f64) -> Self {
        Self { anchor: Some((name.into(), elo)), ..self }
    }

    /// Holds the rating of the engine `name` at `elo`, and fits the other engines around it. Any
    /// number of ratings may be fixed, and an [`anchor`](Self::anchor) counts as one of them. If a
    /// name is fixed twice, the later rating holds.
    ///
    /// Fixed engines have an error of 0, and the other error bars are measured from them. They are
    /// all in one group, even if no games connect them.
    ///
    /// A single fixed rating is the same as an anchor. Only Bradley-Terry supports more than one.
    ///
    /// ```
    /// use agon_rating::{Outcome, RatingOptions, Results, ratings};
    ///
    /// let mut results = Results::new();
    /// results.add("birch", "ash", Outcome::WhiteWins);
    /// results.add("birch", "cedar", Outcome::BlackWins);
    ///
    /// let options = RatingOptions::default().fixed("ash", 1000.0).fixed("cedar", 1400.0);
    /// assert_eq!(ratings(&results, &options)?.row("birch").map(|row| row.elo), Some(1200.0));
    /// # Ok::<(), agon_rating::RatingError>(())
    /// ```
    #[must_use]
    pub fn fixed(mut self, name: impl Into<String>, elo: f64) -> Self {
        self.fixed.push((name.into(), elo));
        self
    }

    /// Starts from earlier ratings, such as last season's list. If a name comes twice, the later
    /// rating holds. These engines get a row even if they have no game, and are all in one group.
    ///
    /// Bradley-Terry takes each rating as an independent normal estimate with its error. The other
    /// systems go on from it.
    ///
    /// ```
    /// use agon_rating::{Outcome, RatingOptions, Results, StartRating, System, ratings};
    ///
    /// let mut results = Results::new();
    /// results.add("ash", "birch", Outcome::WhiteWins);
    ///
    /// let list = [StartRating::new("ash", 1600.0), StartRating::new("birch", 1600.0)];
    /// let options = RatingOptions::default().system(System::Elo).k(20.0).start(list);
    /// assert_eq!(ratings(&results, &options)?.rows()[0].elo, 1610.0);
    /// # Ok::<(), agon_rating::RatingError>(())
    /// ```
    #[must_use]
    pub fn start(mut self, ratings: impl IntoIterator<Item = StartRating>) -> Self {
        self.start.extend(ratings);
        self
    }

    /// Sets the K factor, which only [`System::Elo`] has. The default is 32.
    #[must_use]
    pub fn k(self, k: f64) -> Self {
        Self { k: Some(k), ..self }
    }

    /// Whether to estimate White's advantage and allow for it. Only Bradley-Terry supports this.
    #[must_use]
    pub fn first_move(self, first_move: bool) -> Self {
        Self { first_move, ..self }
    }
}
