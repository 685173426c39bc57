//! Who meets whom. A format is a pure function of the journal: from the games so far it says
//! which pairs are due and which games count. So the runner and the tables cannot disagree, and a
//! resumed run needs no state but the journal.

mod imported;
mod knockout;
mod round_robin;
mod schedule;
mod sprt;
mod swiss;

use agon_rating::{Results, StandingsRules, sprt::Model};
pub use knockout::{Bracket, Decider, Match};
pub(crate) use schedule::Schedule;
use serde::{Deserialize, Serialize};
pub use sprt::Trial;
pub use swiss::Round;

use crate::{Entry, Key, Ledger, Seat, as_text};

/// A format and its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Every engine meets every other.
    RoundRobin,
    /// Every hero meets every engine that is none.
    Gauntlet,
    /// In each round, engines with like points meet.
    Swiss {
        /// The number of rounds.
        rounds: u16,
    },
    /// The loser of a match is out.
    Knockout,
    /// Two engines play until a sequential test has its verdict.
    Sprt(Hypotheses),
    /// The games were played elsewhere, or by hand, and none is ever due.
    Imported,
}

/// What a sequential test weighs, and how often it may err.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hypotheses {
    /// The candidate's gain under H0.
    pub elo0: f64,
    /// The candidate's gain under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
    /// What "gain" means.
    #[serde(with = "as_text")]
    pub model: Model,
}

impl Format {
    /// The format's word in an event file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::RoundRobin => "round-robin",
            Self::Gauntlet => "gauntlet",
            Self::Swiss { .. } => "swiss",
            Self::Knockout => "knockout",
            Self::Sprt(_) => "sprt",
            Self::Imported => "imported",
        }
    }

    /// Whether no game depends on another, so that engines can join, or be left out for now.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::RoundRobin | Self::Gauntlet)
    }

    /// Where the format stands after `games`, which are in the order of the schedule.
    pub(crate) fn course<'a>(&self, ledger: &'a Ledger, games: &[&Entry]) -> Box<dyn Course + 'a> {
        match self {
            Self::RoundRobin => Box::new(round_robin::RoundRobin::all(ledger)),
            Self::Gauntlet => Box::new(round_robin::RoundRobin::gauntlet(ledger)),
            Self::Swiss { .. } => Box::new(swiss::Swiss(ledger)),
            Self::Knockout => Box::new(Bracket::after(ledger)),
            Self::Sprt(hypotheses) => Box::new(Trial::after(ledger, hypotheses, games)),
            Self::Imported => Box::new(imported::Imported),
        }
    }
}

/// Where a format stands.
pub(crate) trait Course {
    /// The first game of each pair that is known to be needed, played or not, in order.
    fn due(&self) -> Box<dyn Iterator<Item = Key>>;

    /// Whether a finished game enters the tables.
    fn counts(&self, _game: Key) -> bool {
        true
    }

    /// Adds to the standings what the games alone do not tell.
    fn adjust(&self, _: &Ledger, _: &mut Results, rules: StandingsRules) -> StandingsRules {
        rules
    }
}

/// The first game of each pair of a round, pair number by pair number.
fn pairs_of(round: u16, pairings: Vec<[Seat; 2]>, pairs: u32) -> impl Iterator<Item = Key> {
    let width = pairings.len() as u64;
    (0..u64::from(pairs) * width).map(move |index| Key {
        round,
        pair: (index / width) as u32 + 1,
        seats: pairings[(index % width) as usize],
    })
}
