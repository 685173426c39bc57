//! Looks up the engines of a run, by id or by name.

use std::sync::Arc;

use agon_model::GameId;
use agon_tournament::{GameKey, JournalIndex, PlayerId};

use super::failed_starts::FailedStarts;
use crate::{plan::Plan, resolved_engine::ResolvedEngine};

/// The engines of a run, by [`PlayerId`]. All workers share it.
pub struct Roster {
    /// Sorted by player.
    rows: Vec<Row>,
}

struct Row {
    player: PlayerId,
    engine: Arc<ResolvedEngine>,
    failed_starts: FailedStarts,
}

impl Roster {
    /// The engines of `plan`, under the ids that they have in `index`.
    pub fn new(plan: &Plan, index: &JournalIndex) -> Self {
        let row = |(player, engine): (PlayerId, &Arc<ResolvedEngine>)| Row {
            player,
            engine: Arc::clone(engine),
            failed_starts: FailedStarts::default(),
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
        self.row(player).failed_starts.is_out()
    }

    /// The names of the engines that are left out.
    pub fn left_out(&self) -> Vec<String> {
        let out = self.rows.iter().filter(|row| row.failed_starts.is_out());
        out.map(|row| row.engine.name.clone()).collect()
    }

    /// The count of the failed starts of `player`.
    pub fn failed_starts(&self, player: PlayerId) -> &FailedStarts {
        &self.row(player).failed_starts
    }
}
