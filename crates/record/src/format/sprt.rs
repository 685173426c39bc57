use std::hash::BuildHasher;

use agon_rating::sprt::{GameResult, Settings, SettingsError, Verdict, Walk};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Course, Hypotheses, pairs_of};
use crate::{Entry, Key, Ledger, Seat};

impl Hypotheses {
    /// The settings of the test, if these make one.
    pub fn settings(&self) -> Result<Settings, SettingsError> {
        Settings::new(self.elo0, self.elo1, self.alpha, self.beta, self.model)
    }
}

impl Default for Hypotheses {
    fn default() -> Self {
        let usual = Settings::default();
        let (elo0, elo1, model) = (usual.elo0(), usual.elo1(), usual.model());
        Self { elo0, elo1, alpha: usual.alpha(), beta: usual.beta(), model }
    }
}

/// A sequential test as far as it has come. The event's first engine is the candidate.
#[derive(Clone, Debug)]
pub struct Trial {
    walk: Walk,
    seats: Option<[Seat; 2]>,
    cap: u32,
    /// The pairs with a void game, in order. The test steps over them.
    void: Vec<u32>,
    /// The games whose pair is not whole yet.
    waiting: FxHashMap<u32, Entry>,
}

impl Trial {
    pub(crate) fn after(ledger: &Ledger, hypotheses: &Hypotheses, games: &[&Entry]) -> Self {
        let mut void: Vec<u32> = games.iter().filter(|g| g.void).map(|g| g.key.pair).collect();
        void.dedup();
        let mut trial = Self {
            walk: Walk::new(hypotheses.settings().unwrap_or_default()),
            seats: ledger.field().try_into().ok(),
            cap: ledger.event().pairs,
            void,
            waiting: FxHashMap::default(),
        };
        games.iter().for_each(|game| trial.add(game));
        trial
    }

    /// Takes in a game. Games may come in any order.
    pub fn add(&mut self, game: &Entry) {
        let pair = game.key.pair;
        let (Some([candidate, _]), Err(void_before)) = (self.seats, self.void.binary_search(&pair))
        else {
            return;
        };
        let Some(index) = (pair as usize).checked_sub(1 + void_before) else { return };
        let Some(other) = self.waiting.remove(&pair) else {
            self.waiting.insert(pair, *game);
            return;
        };
        let mut games = [*game, other];
        games.sort_by_key(|game| game.key.seats[0] != candidate);
        let identity = FxBuildHasher.hash_one(games.map(|game| (game.play, game.loser())));
        self.walk.insert(index, identity, games.map(|game| for_candidate(&game, candidate)));
    }

    /// The test, with its path and its count of repeated pairs.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// Whether it has a verdict.
    pub fn is_decided(&self) -> bool {
        self.walk.sprt().verdict() != Verdict::Undecided
    }

    /// The pair that brought the verdict.
    fn last_pair(&self) -> Option<u32> {
        let step_over = |pair: u32, &void: &u32| pair + u32::from(void <= pair);
        self.is_decided().then(|| self.void.iter().fold(self.walk.walked() as u32, step_over))
    }
}

fn for_candidate(game: &Entry, candidate: Seat) -> GameResult {
    let (result, sign) = match game.loser() {
        None => return GameResult::drawn(),
        Some(loser) if loser == candidate => (GameResult::lost(), -1.0),
        Some(_) => (GameResult::won(), 1.0),
    };
    game.score().map_or(result, |score| result.with_margin(sign * score.as_f64().abs()))
}

impl Course for Trial {
    fn due(&self) -> Box<dyn Iterator<Item = Key>> {
        Box::new(pairs_of(0, Vec::from_iter(self.seats), self.last_pair().unwrap_or(self.cap)))
    }

    fn counts(&self, game: Key) -> bool {
        self.last_pair().is_none_or(|last| game.pair <= last)
    }
}
