//! The list of games from which every table is made.

use rustc_hash::FxHashMap;

use crate::{EngineId, Game, Outcome};

/// Games in the order in which they were added, with each engine's name stored once.
#[derive(Clone, Debug, Default)]
pub struct Results {
    names: Vec<String>,
    ids: FxHashMap<String, EngineId>,
    games: Vec<Game>,
    byes: Vec<(EngineId, f64)>,
    /// The games that are not listed, as sums: for two engines, with the lower id first, their
    /// games and the first one's points. Only [`Totals`](crate::Totals) has any.
    pub(crate) sums: FxHashMap<(EngineId, EngineId), (u32, f64)>,
}

impl Results {
    /// Creates a list with no engines and no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the id of the engine with this name, and adds the engine if it is new. An engine
    /// need not play any game.
    pub fn engine(&mut self, name: &str) -> EngineId {
        self.find(name).unwrap_or_else(|| {
            let id = EngineId(self.names.len() as u32);
            self.names.push(name.to_owned());
            self.ids.insert(name.to_owned(), id);
            id
        })
    }

    /// Returns the id of the engine with this name, if it has been added.
    pub fn find(&self, name: &str) -> Option<EngineId> {
        self.ids.get(name).copied()
    }

    /// Every engine, in the order in which they were added.
    pub fn engines(&self) -> impl ExactSizeIterator<Item = EngineId> + use<> {
        (0..self.names.len() as u32).map(EngineId)
    }

    /// An engine's name.
    ///
    /// # Panics
    /// May panic if the id is from another `Results`.
    pub fn name(&self, engine: EngineId) -> &str {
        &self.names[engine.index()]
    }

    /// Reserves memory for `games` more games. This takes less memory than letting the list grow as
    /// the games are added.
    pub fn reserve(&mut self, games: usize) {
        self.games.reserve(games);
    }

    /// Appends a game.
    ///
    /// # Panics
    /// May panic if its ids are from another `Results`.
    pub fn push(&mut self, game: Game) {
        self.assert_known(game.white().max(game.black()));
        self.games.push(game);
    }

    /// Appends a game with no score, and adds its engines if they are new.
    pub fn add(&mut self, white: &str, black: &str, outcome: Outcome) {
        let game = Game::new(self.engine(white), self.engine(black), outcome);
        self.games.push(game);
    }

    /// Awards points for a bye, which is a round without an opponent. The points count towards the
    /// engine's total in the standings, but affect no tie-break and no rating. Points that are not
    /// finite are ignored.
    ///
    /// # Panics
    /// May panic if the id is from another `Results`.
    pub fn add_bye(&mut self, engine: EngineId, points: f64) {
        self.assert_known(engine);
        if points.is_finite() {
            self.byes.push((engine, points));
        }
    }

    /// The games, in order.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// The games that count: those between two different engines.
    pub(crate) fn counted(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().filter(|game| game.white() != game.black())
    }

    /// The games that count in a rating: those that were played.
    pub(crate) fn rated(&self) -> impl Iterator<Item = &Game> {
        self.counted().filter(|game| !game.is_default())
    }

    /// Appends the engines, games and byes of `other`. Engines with the same name are one.
    pub fn append(&mut self, other: &Self) {
        let ids: Vec<EngineId> = other.names.iter().map(|name| self.engine(name)).collect();
        let own = |engine: EngineId| ids[engine.index()];
        self.games
            .extend(other.games.iter().map(|it| it.between(own(it.white()), own(it.black()))));
        self.byes.extend(other.byes.iter().map(|&(engine, points)| (own(engine), points)));
    }

    /// Each bye's engine and points, in the order in which they were added.
    pub fn byes(&self) -> &[(EngineId, f64)] {
        &self.byes
    }

    pub(crate) fn add_to_sums(&mut self, [white, black]: [EngineId; 2], white_points: f64) {
        let (games, points) = self.sums.entry((white.min(black), white.max(black))).or_default();
        *games = games.saturating_add(1);
        *points += if white < black { white_points } else { 1.0 - white_points };
    }

    fn assert_known(&self, engine: EngineId) {
        assert!(engine.index() < self.names.len(), "{engine:?} is from another Results");
    }
}
