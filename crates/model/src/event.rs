//! An event's settings, as the journal stores them.

use agon_rating::{StandingsRules, Tiebreak};
use agon_rules::GameName;
use serde::{Deserialize, Serialize};

use crate::{as_text, entrant::Entrant, format::Format};

/// An event with every default filled in, as the journal stores it.
///
/// It holds the settings that decide the games and the tables. It holds no file paths, so it means
/// the same on every machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The event's name.
    pub name: String,
    /// The board game that is played.
    #[serde(with = "as_text")]
    pub game: GameName,
    /// Who meets whom. It is stored as `pairing`, because the key `format` holds the journal's
    /// version.
    #[serde(rename = "pairing")]
    pub format: Format,
    /// How many pairs of games two engines play when they meet. They swap colours within a pair.
    pub pairs: u32,
    /// Whether the last of those pairs has only its first game, so that a meeting has an odd number
    /// of games. The format then balances the colours.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_odd_games: bool,
    /// The seed of every random choice.
    pub seed: u64,
    /// How the games' openings are chosen.
    pub openings: Openings,
    /// Whether an Amazons game stops as soon as its exact score can be counted.
    pub adjudicate: bool,
    /// A game that could go on for ever, such as Neutron, is drawn after this many turns.
    pub max_turns: u32,
    /// The tie-breaks for engines with equal points, in order.
    #[serde(with = "as_text::list")]
    pub tiebreaks: Vec<Tiebreak>,
    /// The winner's margin that the standings use for a game without a score, such as a forfeit.
    pub forfeit_score: f64,
    /// The standings limit each game's margin to this value.
    pub score_cap: Option<f64>,
    /// In a Swiss, the points for each round that a person is absent from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absent_points: Option<f64>,
    /// Whether the games count in the rating list that covers all events.
    pub rated: bool,
    /// The name of an engine whose rating is fixed, and that rating. Other ratings are relative to
    /// it.
    pub anchor: Option<(String, f64)>,
    /// Whether a sandboxed engine has a default for each limit that the event does not set. An
    /// event that was begun without such defaults goes on without them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_default_limits: bool,
    /// The people and then the engines, in the order of the event file.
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
            has_odd_games: false,
            seed: 1,
            openings: Openings::RandomTurns(2),
            adjudicate: true,
            max_turns: 200,
            tiebreaks: Tiebreak::DEFAULT.iter().copied().filter(|t| !unscored(t)).collect(),
            forfeit_score: 10.5,
            score_cap: None,
            absent_points: None,
            rated: true,
            anchor: None,
            has_default_limits: false,
            engines: Vec::new(),
        }
    }

    /// An event that only collects games which agon did not schedule: imported games, or those of
    /// `agon play`.
    pub fn collection(name: String, game: GameName) -> Self {
        Self { format: Format::Imported, ..Self::new(name, game) }
    }

    /// The number of games that two entrants play when they meet.
    pub fn meeting_games(&self) -> u64 {
        (2 * u64::from(self.pairs)).saturating_sub(self.has_odd_games.into())
    }

    /// The first pair that has no return game, if there is one. No later pair has one either.
    pub fn first_single_game(&self) -> Option<u32> {
        self.has_odd_games.then_some(self.pairs)
    }

    /// Whether any entrant is a person, whose results are typed in. People come first.
    pub fn has_people(&self) -> bool {
        self.engines.first().is_some_and(|entrant| entrant.person.is_some())
    }

    /// Whether any entrant has no build, as a person or a player in imported games has none.
    pub fn may_have_people(&self) -> bool {
        self.field().any(|entrant| entrant.build.is_none())
    }

    /// Every entrant by seed: those with a rating from the highest down, and then the others in the
    /// order of the event file.
    pub fn seeded(&self) -> Vec<&Entrant> {
        let mut all = Vec::from_iter(&self.engines);
        let rating = |entrant: &Entrant| entrant.rating.unwrap_or(f64::MIN);
        all.sort_by(|a, b| rating(b).total_cmp(&rating(a)));
        all
    }

    /// Whether a game of this event can have a score.
    pub fn has_scores(&self) -> bool {
        has_scores(self.game)
    }

    /// Whether games end as soon as their score can be counted, before the territory is filled.
    pub fn is_adjudicated(&self) -> bool {
        self.adjudicate && self.has_scores()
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

    /// The entrant that the anchor fixes, and its rating. In a league, a player's name stands for
    /// its first version that has not withdrawn.
    pub fn anchored(&self) -> Option<(&Entrant, f64)> {
        let (name, elo) = self.anchor.as_ref()?;
        let first_version = || self.field().find(|entrant| entrant.player() == name);
        Some((self.entrant(name).or_else(first_version)?, *elo))
    }

    /// Each entrant whose rating is fixed, as the anchor or as a rung, and that rating.
    pub fn fixed_ratings(&self) -> impl Iterator<Item = (&Entrant, f64)> {
        let rungs = self.field().filter_map(|it| Some((it, it.league.as_ref()?.fixed?)));
        self.anchored().filter(|(entrant, _)| !entrant.withdrawn).into_iter().chain(rungs)
    }

    /// The entrants whose games count: all but the engines that have withdrawn.
    pub fn field(&self) -> impl Iterator<Item = &Entrant> {
        self.engines.iter().filter(|entrant| !entrant.withdrawn)
    }
}

fn has_scores(game: GameName) -> bool {
    game.family() == agon_rules::Family::Amazons
}

/// How the openings of an event's games are chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Openings {
    /// Each opening is this many random turns from the start position.
    RandomTurns(u32),
    /// The openings come from a book. The string is a digest of the book's openings, so the file
    /// can be moved or reformatted without changing the event.
    Book(String),
    /// The openings are the built-in ones in which neither side has a quick forced win.
    Fair,
}
