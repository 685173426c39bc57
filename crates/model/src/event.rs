//! An event's settings, as the journal stores them.

use agon_rating::{StandingsRules, Tiebreak};
use agon_rules::GameName;
use serde::{Deserialize, Serialize};

use crate::{as_text, entrant::Entrant, format::Format};

/// An event with every default filled in, as the journal stores it.
///
/// It holds what decides the games and the tables, and no path of the machine that ran it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The event's name.
    pub name: String,
    /// The game that it is played in.
    #[serde(with = "as_text")]
    pub game: GameName,
    /// Who meets whom. It is stored as `pairing`, because the key `format` holds the journal's
    /// version.
    #[serde(rename = "pairing")]
    pub format: Format,
    /// The pairs of games that a pairing plays.
    pub pairs: u32,
    /// The seed of every random choice.
    pub seed: u64,
    /// Where games start.
    pub openings: Openings,
    /// Whether an Amazons game stops once it can be counted.
    pub adjudicate: bool,
    /// The turn at which a game that could go on for ever is drawn.
    pub max_turns: u32,
    /// The tie-breaks for engines with equal points, in order.
    #[serde(with = "as_text::list")]
    pub tiebreaks: Vec<Tiebreak>,
    /// The margin that a game without a score counts for.
    pub forfeit_score: f64,
    /// The most that one game's margin counts for.
    pub score_cap: Option<f64>,
    /// Whether the games enter the list across events.
    pub rated: bool,
    /// An engine's name and its fixed rating.
    pub anchor: Option<(String, f64)>,
    /// The engines, in the order of the event file.
    pub engines: Vec<Entrant>,
}

impl Event {
    /// The most engines in one event.
    pub const MOST_ENGINES: usize = 10_000;
    /// The most games in one event.
    pub const MOST_GAMES: u64 = 100_000_000;

    /// An event with the default settings and no engines yet.
    pub fn new(name: String, game: GameName) -> Self {
        let unscored = |tiebreak: &Tiebreak| *tiebreak == Tiebreak::Score && !has_scores(game);
        Self {
            name,
            game,
            format: Format::RoundRobin,
            pairs: 1,
            seed: 1,
            openings: Openings::RandomTurns(2),
            adjudicate: true,
            max_turns: 200,
            tiebreaks: Tiebreak::DEFAULT.iter().copied().filter(|t| !unscored(t)).collect(),
            forfeit_score: 10.5,
            score_cap: None,
            rated: true,
            anchor: None,
            engines: Vec::new(),
        }
    }

    /// An event that collects games which were played outside agon's schedule.
    pub fn collection(name: String, game: GameName) -> Self {
        Self { format: Format::Imported, ..Self::new(name, game) }
    }

    /// Whether a game of this event can have a score.
    pub fn has_scores(&self) -> bool {
        has_scores(self.game)
    }

    /// How the event's standings are ranked.
    pub fn standings_rules(&self) -> StandingsRules {
        StandingsRules::default()
            .tiebreaks(&self.tiebreaks)
            .forfeit_score(self.forfeit_score)
            .score_cap(self.score_cap)
            .scored(self.has_scores())
    }

    /// The engine called `name`.
    pub fn entrant(&self, name: &str) -> Option<&Entrant> {
        self.engines.iter().find(|entrant| entrant.name == name)
    }

    /// The anchor under its name in rating lists.
    pub fn rated_anchor(&self) -> Option<(String, f64)> {
        let (name, elo) = self.anchor.as_ref()?;
        Some((self.entrant(name)?.rated_name(), *elo))
    }

    /// The engines that have not withdrawn.
    pub fn field(&self) -> impl Iterator<Item = &Entrant> {
        self.engines.iter().filter(|entrant| !entrant.withdrawn)
    }
}

fn has_scores(game: GameName) -> bool {
    game.family() == agon_rules::Family::Amazons
}

/// Where an event's games start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Openings {
    /// After this many random turns.
    RandomTurns(u32),
    /// From a book. It is identified by a digest of its openings, so the file may move or be
    /// respelled.
    Book(String),
}
