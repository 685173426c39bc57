//! What a journal says, held in memory without the games' moves.

use std::{
    hash::BuildHasher,
    path::{Path, PathBuf},
};

use agon_model::{Decision, Event, GameId, Problem, Round, Ruling};
use agon_rules::GameName;
use jiff::Timestamp;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::{GameOutline, GameSummary},
};

/// A journal's latest event, and a summary of each game with the rulings applied.
///
/// `agon-store` builds it by reading the journal's lines in order.
#[derive(Debug)]
pub struct JournalIndex {
    path: PathBuf,
    /// How far the journal has been read.
    pub read_to: JournalPosition,
    has_event: bool,
    event: Event,
    names: Vec<String>,
    players: FxHashMap<String, PlayerId>,
    games: Vec<GameSummary>,
    set_aside: Vec<GameSummary>,
    rulings: Vec<Ruling>,
    rounds: Vec<Round>,
    /// The imported games that no table counts, in the order that they were stored.
    pub unrated: Vec<UnratedPlace>,
    started: Option<Timestamp>,
}

/// A place between two lines of a journal.
#[derive(Clone, Copy, Debug, Default)]
pub struct JournalPosition {
    /// The bytes before it.
    pub offset: u64,
    /// The line ends before it.
    pub lines: u64,
}

impl JournalPosition {
    /// Moves past `line`.
    pub fn advance(&mut self, line: &[u8]) {
        self.offset += line.len() as u64;
        self.lines += u64::from(line.ends_with(b"\n"));
    }
}

/// Where an unrated game is in its journal.
#[derive(Clone, Copy, Debug)]
pub struct UnratedPlace {
    /// The game's number in the order of import.
    pub number: u32,
    /// Where its line begins, in bytes.
    pub offset: u64,
}

impl JournalIndex {
    /// An index of the journal at `path`, of which nothing has been read yet.
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            read_to: JournalPosition::default(),
            has_event: false,
            event: Event::new(String::new(), GameName::AMAZONS),
            names: Vec::new(),
            players: FxHashMap::default(),
            games: Vec::new(),
            set_aside: Vec::new(),
            rulings: Vec::new(),
            rounds: Vec::new(),
            unrated: Vec::new(),
            started: None,
        }
    }

    /// The index of an event that has no games, and no journal on this machine.
    pub fn of_event(event: Event) -> Result<Self, Problem> {
        let mut index = Self::new(PathBuf::new());
        index.set_event(event).map(|()| index)
    }

    /// Takes in the event, or a change to it.
    pub fn set_event(&mut self, event: Event) -> Result<(), Problem> {
        for entrant in &event.engines {
            self.add_player(&entrant.name)?;
        }
        // Before its first game an event may change freely, so its rounds must be drawn again.
        if self.games.is_empty() {
            self.rounds.clear();
        }
        (self.event, self.has_event) = (event, true);
        Ok(())
    }

    /// Takes in a round that was drawn.
    pub fn add_round(&mut self, round: Round) {
        self.rounds.push(round);
    }

    /// Takes in a ruling, and applies it to the games so far.
    pub fn add_ruling(&mut self, ruling: Ruling) {
        self.apply(&ruling.decision);
        self.rulings.push(ruling);
    }

    fn add_player(&mut self, name: &str) -> Result<(), Problem> {
        if !self.players.contains_key(name) {
            let player = u16::try_from(self.names.len()).map_err(|_| {
                Problem::new(format!("more than {} names", u16::MAX), "split the event")
            })?;
            self.players.insert(name.into(), PlayerId(player));
            self.names.push(name.into());
        }
        Ok(())
    }

    /// Takes in the game whose line begins at `offset`.
    pub fn add_game(&mut self, game: &GameOutline, offset: u64) -> Result<(), Problem> {
        let player = |name: &str| {
            self.player(name).ok_or_else(|| {
                Problem::new(
                    format!("`{name}` is not in the event"),
                    "mend the name, or delete the line",
                )
            })
        };
        let players = [player(&game.white)?, player(&game.black)?];
        if players[0] == players[1] {
            return Err(Problem::new("an engine plays itself", "mend a name, or delete the line"));
        }
        self.started = [self.started, game.started].into_iter().flatten().min();
        if offset >= GameSummary::LARGEST_JOURNAL {
            return Err(Problem::new("the journal is past its limit of 1 TiB", "split the event"));
        }
        self.games.push(GameSummary::new(game, players, offset));
        Ok(())
    }

    fn apply(&mut self, decision: &Decision) {
        match decision {
            Decision::ReplayEngine(name) => {
                let player = self.player(name);
                self.put_aside(|game| game.players.map(Some).contains(&player));
            }
            Decision::Replay(game) => {
                let key = self.key(game);
                self.put_aside(|game| Some(game) == key);
            }
            Decision::Void(game) => self.amend(game, |summary| summary.void = true),
            Decision::Overrule { game, result } => {
                self.amend(game, |summary| summary.overrule(*result))
            }
        }
    }

    fn put_aside(&mut self, is_affected: impl Fn(GameKey) -> bool) {
        self.set_aside.extend(self.games.extract_if(.., |summary| is_affected(summary.key)));
    }

    fn amend(&mut self, game: &GameId, change: impl Fn(&mut GameSummary)) {
        let key = self.key(game);
        self.games.iter_mut().filter(|summary| Some(summary.key) == key).for_each(change);
    }

    /// The journal's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The event's folder.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Whether the journal has an event yet.
    pub fn has_event(&self) -> bool {
        self.has_event
    }

    /// The event as it was last changed. In a new journal it has no engines.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// The games that were not set aside, in the order that they were stored.
    /// [`EventState`](crate::EventState) knows which of them count.
    pub fn games(&self) -> &[GameSummary] {
        &self.games
    }

    /// The games that a ruling set aside, to be played again.
    pub fn set_aside(&self) -> &[GameSummary] {
        &self.set_aside
    }

    /// The rulings, oldest first.
    pub fn rulings(&self) -> &[Ruling] {
        &self.rulings
    }

    /// The rounds that have been drawn.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// When the first game began.
    pub fn started(&self) -> Option<Timestamp> {
        self.started
    }

    /// The number of players that were ever in the event. Every [`PlayerId::index`] is below it.
    pub fn player_count(&self) -> usize {
        self.names.len()
    }

    /// The id of a player that is, or was, in the event.
    pub fn player(&self, name: &str) -> Option<PlayerId> {
        self.players.get(name).copied()
    }

    /// The players that have not withdrawn, in the order of the event file.
    pub fn field(&self) -> Vec<PlayerId> {
        self.event.field().filter_map(|entrant| self.player(&entrant.name)).collect()
    }

    /// The name of `player`.
    pub fn name(&self, player: PlayerId) -> &str {
        &self.names[player.index()]
    }

    /// The short form of `id`.
    pub fn key(&self, id: &GameId) -> Option<GameKey> {
        let players = [self.player(&id.white)?, self.player(&id.black)?];
        Some(GameKey { round: id.round, pair: id.pair, players })
    }

    /// The long form of `key`.
    pub fn id(&self, key: GameKey) -> GameId {
        let [white, black] = key.players.map(|player| self.name(player).to_owned());
        GameId { white, black, round: key.round, pair: key.pair }
    }

    /// A hash that is equal for copies of one game, as in a shard and its merge.
    pub fn identity(&self, summary: &GameSummary) -> u64 {
        let (key, names) = (summary.key, summary.key.players.map(|player| self.name(player)));
        FxBuildHasher.hash_one((names, key.round, key.pair, summary.moves_hash, summary.start_hash))
    }
}
