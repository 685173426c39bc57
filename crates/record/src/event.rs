use std::collections::BTreeMap;

use agon_rating::Tiebreak;
use agon_rules::GameName;
use serde::{Deserialize, Serialize};

use crate::{Format, TimeControl, as_text};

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
    /// Who meets whom. The journal's key `format` is its own version, hence the other name.
    #[serde(rename = "pairing")]
    pub format: Format,
    /// The pairs of games that a pairing plays.
    pub pairs: u32,
    /// The root of every random choice.
    pub seed: u64,
    /// Where games start.
    pub openings: Openings,
    /// Whether an Amazons game stops once it can be counted.
    pub adjudicate: bool,
    /// The turn at which a game that could go on for ever is drawn.
    pub max_turns: u32,
    /// What separates engines with equal points, in order.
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

    /// Whether a game of this event can have a score.
    pub fn has_scores(&self) -> bool {
        has_scores(self.game)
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
    /// From a book, known by the digest of its openings and not by its path or spelling.
    Book(String),
}

/// One engine of an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, which is unique in the event.
    pub name: String,
    /// What tells it from other builds of that name in rating lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Whether it meets all the rest in a gauntlet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hero: bool,
    /// Whether its games are kept out of every table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
    /// What plays, and under which limits. Unknown for a player of imported games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<Build>,
}

impl Entrant {
    /// Its name in rating lists: `mine@1.4`.
    pub fn rated_name(&self) -> String {
        match &self.version {
            Some(version) => format!("{}@{version}", self.name),
            None => self.name.clone(),
        }
    }
}

/// All that decides how an engine plays. Games are comparable while this stays the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// A digest of `files`, or a built-in's name and version.
    pub fingerprint: String,
    /// The program and the other files that make it what it is.
    pub files: Vec<FileDigest>,
    /// The command's words after the program, with paths made relative.
    pub arguments: Vec<String>,
    /// The dialect that it speaks.
    pub protocol: String,
    /// The options that it is given.
    pub options: BTreeMap<String, String>,
    /// Its environment variables. The values may be secrets, so only their digests are kept.
    pub env: BTreeMap<String, String>,
    /// Its limit on resident memory, in bytes.
    pub memory: Option<u64>,
    /// Its limits on time.
    #[serde(flatten)]
    pub timing: Timing,
}

/// One file of an engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDigest {
    /// Its path from the engine's folder, or its last part if it lies elsewhere.
    pub file: String,
    /// The SHA-256 of its contents.
    pub sha256: String,
}

/// An engine's limits on time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// What it is told that it may use.
    #[serde(with = "as_text")]
    pub time: TimeControl,
    /// The lateness that is forgiven, in milliseconds.
    pub margin_ms: u64,
    /// Which time is charged.
    pub clock: Clock,
}

/// Which time an engine is charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    /// The time that passes.
    Wall,
    /// The processor time of its whole process tree.
    Cpu,
}
