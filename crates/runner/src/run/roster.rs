//! Looks up the engines of a run, and leaves out an engine that fails to start three times in a
//! row.

use std::sync::{
    Arc,
    atomic::{AtomicU8, Ordering::SeqCst},
};

use agon_model::GameId;
use agon_tournament::{GameKey, JournalIndex, PlayerId};

use crate::{plan::Plan, resolved_engine::ResolvedEngine};

/// An engine is left out after this many failed starts in a row.
const MOST_FAILED_STARTS: u8 = 3;

/// The engines of a run, by [`PlayerId`]. All workers share it.
pub struct Roster {
    /// Sorted by player.
    rows: Vec<Row>,
}

struct Row {
    player: PlayerId,
    engine: Arc<ResolvedEngine>,
    failed_starts: AtomicU8,
}

impl Roster {
    /// The engines of `plan`, under the ids that they have in `index`.
    pub fn new(plan: &Plan, index: &JournalIndex) -> Self {
        let row = |(player, engine): (PlayerId, &Arc<ResolvedEngine>)| Row {
            player,
            engine: Arc::clone(engine),
            failed_starts: AtomicU8::new(0),
        };
        let mut rows = Vec::from_iter(index.field().into_iter().zip(&plan.engines).map(row));
        rows.sort_by_key(|row| row.player);
        Self { rows }
    }

    /// Finds the row of `player`. Withdrawn engines have no row, but no format gives them a game.
    fn row(&self, player: PlayerId) -> &Row {
        &self.rows[self.rows.partition_point(|row| row.player < player)]
    }

    /// The engine that plays as `player`.
    pub fn engine(&self, player: PlayerId) -> &ResolvedEngine {
        &self.row(player).engine
    }

    /// The id of the engine called `name`.
    pub fn player(&self, name: &str) -> Option<PlayerId> {
        self.rows.iter().find(|row| row.engine.name == name).map(|row| row.player)
    }

    /// The id of the game `key`.
    pub fn id(&self, key: GameKey) -> GameId {
        let [white, black] = key.players.map(|player| self.engine(player).name.clone());
        GameId { white, black, round: key.round, pair: key.pair }
    }

    /// Whether `player` is left out of this run.
    pub fn is_out(&self, player: PlayerId) -> bool {
        self.row(player).failed_starts.load(SeqCst) >= MOST_FAILED_STARTS
    }

    /// The names of the engines that are left out.
    pub fn left_out(&self) -> Vec<String> {
        let out = self.rows.iter().filter(|row| self.is_out(row.player));
        out.map(|row| row.engine.name.clone()).collect()
    }

    /// Resets an engine's count of failed starts after a successful start. An engine that is
    /// already left out stays out.
    pub fn count_good_start(&self, player: PlayerId) {
        self.update(player, |_| 0);
    }

    /// Counts a failed start, and returns whether this failure is the one that leaves the engine
    /// out. If `is_final` is true, the engine is left out at once, with no more attempts.
    pub fn count_failed_start(&self, player: PlayerId, is_final: bool) -> bool {
        let count = |failed: u8| if is_final { MOST_FAILED_STARTS } else { failed + 1 };
        self.update(player, count) == Some(MOST_FAILED_STARTS)
    }

    /// Lets an engine that was left out play again.
    pub fn readmit(&self, player: PlayerId) {
        self.row(player).failed_starts.store(0, SeqCst);
    }

    /// Applies `change` to an engine's count of failed starts, and returns the new count. If the
    /// engine is already left out, does nothing and returns `None`.
    fn update(&self, player: PlayerId, change: impl Fn(u8) -> u8) -> Option<u8> {
        let unless_out = |failed| (failed < MOST_FAILED_STARTS).then(|| change(failed));
        self.row(player).failed_starts.fetch_update(SeqCst, SeqCst, unless_out).ok().map(&change)
    }
}
