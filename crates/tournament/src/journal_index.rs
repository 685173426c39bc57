//! A journal's contents, held in memory without the games' moves.

use std::{
    collections::BTreeMap,
    hash::BuildHasher,
    path::{Path, PathBuf},
};

use agon_model::{
    Entrant, Event, GameId, NoStart, PlayerChange, Problem, Rename, Round, Ruling, SearchTotals,
    Step,
};
use agon_rules::GameName;
use jiff::Timestamp;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    event_history::EventHistory,
    format::properties_of,
    game_key::{GameKey, PlayerId},
    game_summary::{GameOutline, GameSummary},
};

/// The latest version of a journal's event, and a summary of each game. Rulings are already applied
/// to the summaries.
///
/// `agon-store` builds it by reading the journal's lines in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JournalIndex {
    #[serde(skip)]
    pub(crate) path: PathBuf,
    /// How far the journal has been read.
    pub read_to: JournalPosition,
    has_event: bool,
    event: Event,
    history: EventHistory,
    names: Vec<String>,
    /// What is known of each player's present build.
    builds: Vec<BuildState>,
    /// How often each name has withdrawn or come back, if it ever has.
    status_changes: FxHashMap<String, u32>,
    players: FxHashMap<String, PlayerId>,
    #[serde(skip)]
    pub(crate) games: Vec<GameSummary>,
    #[serde(skip)]
    pub(crate) set_aside: Vec<GameSummary>,
    pub(crate) rulings: Vec<Ruling>,
    /// Each game as it was before a ruling changed it, until that ruling is taken back.
    #[serde(skip)]
    pub(crate) before_rulings: Vec<GameSummary>,
    /// For each of those, the ruling's place in `rulings`.
    pub(crate) changed_by: Vec<usize>,
    /// The places in `rulings` of the replays that found no game to set aside.
    pub(crate) empty_replays: Vec<usize>,
    /// How many games the last replay of an engine left, unless another step has followed it.
    pub(crate) games_at_replay: Option<usize>,
    rounds: Vec<Round>,
    /// The number and the players of each pair that the format has chosen.
    chosen_pairs: Vec<(u32, [PlayerId; 2])>,
    /// The pairs that a tuning run has chosen.
    steps: Vec<Step>,
    /// For each player of a league whose present build is not a version, the reason.
    failed_entries: BTreeMap<String, NoStart>,
    /// The imported games that no table counts, in the order that they were stored.
    pub unrated: Vec<UnratedPlace>,
    started: Option<Timestamp>,
    last_started: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct BuildState {
    /// The byte offset of the event line that brought this build.
    since: u64,
    first_game: Option<Timestamp>,
    no_start: Option<NoStart>,
    /// By round.
    searched: BTreeMap<u16, SearchTotals>,
}

/// A place between two lines of a journal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct JournalPosition {
    /// The number of bytes before this position.
    pub offset: u64,
    /// The number of newlines before this position.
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
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct UnratedPlace {
    /// The game's number in the order of import.
    pub number: u32,
    /// The byte offset of the game's line in the journal.
    pub offset: u64,
}

impl JournalIndex {
    /// An empty index for the journal at `path`. This does not read the file.
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            read_to: JournalPosition::default(),
            has_event: false,
            event: Event::new(String::new(), GameName::AMAZONS),
            history: EventHistory::default(),
            names: Vec::new(),
            builds: Vec::new(),
            status_changes: FxHashMap::default(),
            players: FxHashMap::default(),
            games: Vec::new(),
            set_aside: Vec::new(),
            rulings: Vec::new(),
            before_rulings: Vec::new(),
            changed_by: Vec::new(),
            empty_replays: Vec::new(),
            games_at_replay: None,
            rounds: Vec::new(),
            chosen_pairs: Vec::new(),
            steps: Vec::new(),
            failed_entries: BTreeMap::new(),
            unrated: Vec::new(),
            started: None,
            last_started: None,
        }
    }

    /// The index of an event that has no games, and no journal on this machine.
    pub fn of_event(event: Event) -> Result<Self, Problem> {
        let mut index = Self::new(PathBuf::new());
        index.set_event(event, None).map(|()| index)
    }

    /// Records an event line: either the journal's first, or a later one that changes the event.
    /// `changed` is the time of the change, if the line states one. A league's line lists no
    /// engines, and leaves its versions as they are.
    pub fn set_event(
        &mut self,
        mut event: Event,
        changed: Option<Timestamp>,
    ) -> Result<(), Problem> {
        if [&self.event, &event].into_iter().any(|it| !properties_of(it).keeps_versions) {
            self.failed_entries.clear();
        } else if event.engines.is_empty() {
            event.engines.clone_from(&self.event.engines);
        }
        for entrant in &event.engines {
            self.add_player(&entrant.name)?;
        }
        let before = FxHashMap::from_iter(self.event.engines.iter().map(|e| (&e.name, &e.build)));
        for entrant in event.engines.iter().filter(|e| before.get(&e.name) != Some(&&e.build)) {
            self.builds[self.players[&entrant.name].index()] =
                BuildState { since: self.read_to.offset, ..BuildState::default() };
        }
        for Entrant { name, withdrawn, .. } in &event.engines {
            if *withdrawn != (self.status_changes(name) % 2 == 1) {
                *self.status_changes.entry(name.clone()).or_default() += 1;
            }
        }
        // A replay of a new build stores its event before it plays. A later change is another step.
        self.games_at_replay.take_if(|games| *games != self.games.len());
        let assumed = || self.history.next_change(self.last_started).filter(|_| self.has_event);
        self.history.add(&event, changed.or_else(assumed));
        // An event may change freely before its first game, so any rounds that were drawn for the
        // old event must be drawn again. But people may be playing a round that has no result yet.
        if self.games.is_empty() && !self.can_keep_rounds(&event) {
            self.rounds.clear();
            self.chosen_pairs.clear();
            self.steps.clear();
        }
        (self.event, self.has_event) = (event, true);
        Ok(())
    }

    /// Whether the rounds that people were given still make sense in the changed event `new`.
    fn can_keep_rounds(&self, new: &Event) -> bool {
        let mut names = self.rounds.iter().flat_map(Round::names);
        let known = FxHashSet::from_iter(new.engines.iter().map(|entrant| &entrant.name));
        let kind = |it: &Event| (it.has_people(), it.has_odd_games, properties_of(it).name);
        new.has_people() && kind(&self.event) == kind(new) && names.all(|it| known.contains(it))
    }

    /// Forgets the round `number` and those after it.
    pub(crate) fn drop_rounds_from(&mut self, number: u16) {
        self.rounds.retain(|round| round.round < number);
    }

    /// Records the pairings of a round that was drawn, or drawn again.
    pub fn add_round(&mut self, round: Round) {
        self.drop_rounds_from(round.round);
        self.rounds.push(round);
    }

    /// Records a pair that the format has chosen. `first` is its first game.
    pub fn add_chosen_pair(&mut self, first: &GameId) -> Result<(), Problem> {
        let players = self.opponents(first.names())?;
        self.chosen_pairs.push((first.pair, players));
        Ok(())
    }

    /// Records a pair that a tuning run has chosen.
    pub fn add_step(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Records the new and the changed versions of a league's player.
    pub fn change_player(&mut self, change: PlayerChange) -> Result<(), Problem> {
        for version in change.versions {
            self.add_player(&version.name)?;
            match self.event.engines.iter_mut().rfind(|known| known.name == version.name) {
                Some(known) => *known = version,
                None => self.event.engines.push(version),
            }
        }
        match change.no_start {
            Some(why) => {
                let failure = NoStart { engine: change.player.clone(), why, cause: change.cause };
                self.failed_entries.insert(change.player, failure)
            }
            None => self.failed_entries.remove(&change.player),
        };
        Ok(())
    }

    /// Adds to the event each of `names` that it has never had, as a player with no build.
    pub fn add_people(&mut self, names: Vec<String>) -> Result<(), Problem> {
        for name in names {
            if self.player(&name).is_none() {
                self.add_player(&name)?;
                self.event.engines.push(Entrant { name, ..Entrant::default() });
            }
        }
        Ok(())
    }

    /// Gives a person another name, in their earlier games, rounds and rulings too.
    pub fn rename(&mut self, Rename { from, to }: &Rename) -> Result<(), Problem> {
        let player = self.player(from).filter(|_| self.player(to).is_none()).ok_or_else(|| {
            Problem::new(
                format!("`{from}` cannot become `{to}`"),
                "mend a name, or delete the line",
            )
        })?;
        self.players.remove(from);
        self.players.insert(to.clone(), player);
        let games = self.rulings.iter_mut().filter_map(|ruling| ruling.decision.game_mut());
        let in_rounds = self
            .rounds
            .iter_mut()
            .flat_map(|it| it.pairings.iter_mut().flatten().chain(&mut it.bye));
        let names = (self.names.iter_mut().chain(in_rounds))
            .chain(self.event.engines.iter_mut().map(|entrant| &mut entrant.name))
            .chain(games.flat_map(|game| [&mut game.white, &mut game.black]));
        names.filter(|name| *name == from).for_each(|name| name.clone_from(to));
        Ok(())
    }

    /// Records that an engine would not start.
    pub fn add_no_start(&mut self, no_start: NoStart) {
        if let Some(player) = self.player(&no_start.engine) {
            self.builds[player.index()].no_start = Some(no_start);
        }
    }

    fn add_player(&mut self, name: &str) -> Result<(), Problem> {
        if !self.players.contains_key(name) {
            let player = u16::try_from(self.names.len()).map_err(|_| {
                Problem::new(format!("more than {} names", u16::MAX), "split the event")
            })?;
            self.players.insert(name.into(), PlayerId(player));
            self.names.push(name.into());
            self.builds.push(BuildState::default());
        }
        Ok(())
    }

    /// The ids of the two players that a line names.
    fn opponents(&self, [white, black]: [&str; 2]) -> Result<[PlayerId; 2], Problem> {
        let player = |name: &str| {
            self.player(name).ok_or_else(|| {
                Problem::new(
                    format!("`{name}` is not in the event"),
                    "mend the name, or delete the line",
                )
            })
        };
        if white == black {
            return Err(Problem::new("an engine plays itself", "mend a name, or delete the line"));
        }
        Ok([player(white)?, player(black)?])
    }

    /// Records the game whose line begins at the byte `offset` of the journal.
    pub fn add_game(&mut self, game: &GameOutline, offset: u64) -> Result<(), Problem> {
        let players = self.opponents([&game.white, &game.black])?;
        self.started = [self.started, game.started].into_iter().flatten().min();
        self.last_started = self.last_started.max(game.started);
        for (player, searched) in players.into_iter().zip(game.searched.unwrap_or_default()) {
            let build = &mut self.builds[player.index()];
            *build.searched.entry(game.round).or_default() += searched;
            (build.first_game, build.no_start) = (build.first_game.or(game.started), None);
        }
        if offset >= GameSummary::LARGEST_JOURNAL {
            return Err(Problem::new("the journal is past its limit of 1 TiB", "split the event"));
        }
        self.games.push(GameSummary::new(game, players, offset));
        Ok(())
    }

    /// Whether every player's number has its name and its build.
    pub(crate) fn is_consistent(&self) -> bool {
        let keys = self.summaries().into_iter().flatten().map(|game| game.key);
        let in_games = keys.chain(self.chosen_pairs()).flat_map(|key| key.players);
        let mut players = self.players.values().copied().chain(in_games);
        self.builds.len() == self.names.len()
            && players.all(|it| it.index() < self.names.len())
            && self.changed_by.iter().all(|&at| at < self.rulings.len())
    }

    /// Every list of summaries.
    pub(crate) fn summaries(&self) -> [&[GameSummary]; 3] {
        [&self.games, &self.set_aside, &self.before_rulings]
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

    /// What the event's earlier versions say about it.
    pub fn history(&self) -> EventHistory {
        self.history
    }

    /// How often the engine `name` has withdrawn or come back. The number is odd while it is
    /// withdrawn.
    pub fn status_changes(&self, name: &str) -> u32 {
        self.status_changes.get(name).copied().unwrap_or(0)
    }

    /// When the present build of `player` began its first game.
    pub fn first_game(&self, player: PlayerId) -> Option<Timestamp> {
        self.builds[player.index()].first_game
    }

    /// A player of `game` whose build has changed since that game, if there is one.
    pub fn rebuilt_since(&self, game: &GameSummary) -> Option<PlayerId> {
        game.key.players.into_iter().find(|it| self.builds[it.index()].since > game.offset())
    }

    /// The depths and nodes that the present build of `player` has reported in each round.
    pub(crate) fn searched(&self, player: PlayerId) -> &BTreeMap<u16, SearchTotals> {
        &self.builds[player.index()].searched
    }

    /// Why the present build of `player` would not start, unless it has finished a game since.
    pub fn no_start(&self, player: PlayerId) -> Option<&NoStart> {
        self.builds[player.index()].no_start.as_ref()
    }

    /// The games that were not set aside, in the order that they were stored.
    /// [`EventState`](crate::EventState) knows which of them count.
    pub fn games(&self) -> &[GameSummary] {
        &self.games
    }

    /// Those games by their keys. If two journal lines hold the same game, the earlier line counts.
    pub(crate) fn games_by_key(&self) -> FxHashMap<GameKey, &GameSummary> {
        self.games.iter().rev().map(|game| (game.key, game)).collect()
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

    /// The first game of each pair that the format has chosen, in the order of choice.
    pub fn chosen_pairs(&self) -> impl Iterator<Item = GameKey> {
        self.chosen_pairs.iter().map(|&(pair, players)| GameKey { round: 0, pair, players })
    }

    /// The pairs that a tuning run has chosen, in the order of choice.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The step to which the game `key` belongs, if any.
    pub fn step_of(&self, key: GameKey) -> Option<&Step> {
        self.steps.iter().rfind(|step| (step.round, step.pair) == (key.round, key.pair))
    }

    /// For each player of a league whose present build is not a version, the reason.
    pub fn failed_entries(&self) -> &BTreeMap<String, NoStart> {
        &self.failed_entries
    }

    /// When the first game began.
    pub fn started(&self) -> Option<Timestamp> {
        self.started
    }

    /// When the last game began.
    pub fn last_started(&self) -> Option<Timestamp> {
        self.last_started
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

    /// The entrants that `takes_part` accepts, from the best seed down.
    pub(crate) fn seeded(&self, takes_part: impl Fn(&Entrant) -> bool) -> Vec<PlayerId> {
        let entrants = self.event.seeded().into_iter().filter(|entrant| takes_part(entrant));
        entrants.filter_map(|entrant| self.player(&entrant.name)).collect()
    }

    /// The players whose results are typed in.
    pub fn people(&self) -> FxHashSet<PlayerId> {
        let people = self.event.engines.iter().filter(|entrant| entrant.person.is_some());
        people.filter_map(|entrant| self.player(&entrant.name)).collect()
    }

    /// The entrants whose games count, by their ids.
    pub(crate) fn entrants(&self) -> FxHashMap<PlayerId, &Entrant> {
        self.event.field().filter_map(|it| Some((self.player(&it.name)?, it))).collect()
    }

    /// The name of `player`.
    pub fn name(&self, player: PlayerId) -> &str {
        &self.names[player.index()]
    }

    /// Converts `id` to a key. Returns `None` if either player was never in the event.
    pub fn key(&self, id: &GameId) -> Option<GameKey> {
        let players = [self.player(&id.white)?, self.player(&id.black)?];
        Some(GameKey { round: id.round, pair: id.pair, players })
    }

    /// Converts `key` to an id, which has the players' names.
    pub fn id(&self, key: GameKey) -> GameId {
        let [white, black] = key.players.map(|player| self.name(player).to_owned());
        GameId { white, black, round: key.round, pair: key.pair }
    }

    /// A hash that is equal for copies of one game in different journals, such as a shard's journal
    /// and the merged journal.
    pub fn identity(&self, summary: &GameSummary) -> u64 {
        let (key, names) = (summary.key, summary.key.players.map(|player| self.name(player)));
        FxBuildHasher.hash_one((names, key.round, key.pair, summary.moves_hash, summary.start_hash))
    }
}
