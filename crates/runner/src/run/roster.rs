//! Looks up the engines of a run, by id or by name.

use std::{
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock, RwLockReadGuard},
};

use agon_model::GameId;
use agon_tournament::{GameKey, JournalIndex, PlayerId};

use super::failed_starts::FailedStarts;
use crate::{
    kept::{EntryChanges, Intake},
    plan::Plan,
    resolved_engine::ResolvedEngine,
};

/// The engines of a run, by [`PlayerId`]. All workers share it. A league's versions join it during
/// the run, and no engine ever leaves it.
#[derive(Default)]
pub struct Roster(RwLock<BTreeMap<PlayerId, Row>>);

struct Row {
    engine: Arc<ResolvedEngine>,
    failed_starts: Arc<FailedStarts>,
}

impl Roster {
    /// The engines of `plan`, under the ids that they have in `index`.
    pub fn new(plan: &Plan, index: &JournalIndex) -> Self {
        let roster = Self::default();
        let people = index.people();
        let engines = index.field().into_iter().filter(|player| !people.contains(player));
        for (player, engine) in engines.zip(&plan.engines) {
            roster.insert(player, Arc::clone(engine));
        }
        roster
    }

    /// Adds the versions in `index` that the roster lacks, and reads again those that `changes`
    /// renew. Returns the name of each that cannot play here, and why.
    pub fn add_versions(
        &self,
        index: &JournalIndex,
        intake: &Intake,
        changes: &EntryChanges,
    ) -> Vec<(String, String)> {
        let mut missing = Vec::new();
        for (version, player) in index.event().field().zip(index.field()) {
            if !self.has(player) || changes.renews(version.player()) {
                match intake.engine(version) {
                    Ok(engine) => self.insert(player, engine.into()),
                    Err(why) => missing.push((version.name.clone(), why)),
                }
            }
        }
        missing
    }

    fn insert(&self, player: PlayerId, engine: Arc<ResolvedEngine>) {
        let mut rows = self.0.write().unwrap_or_else(PoisonError::into_inner);
        rows.insert(player, Row { engine, failed_starts: Arc::default() });
    }

    fn rows(&self) -> RwLockReadGuard<'_, BTreeMap<PlayerId, Row>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the roster has an engine for `player`.
    pub fn has(&self, player: PlayerId) -> bool {
        self.rows().contains_key(&player)
    }

    /// The engine that plays as `player`. No job is made for a player that has none.
    pub fn engine(&self, player: PlayerId) -> Arc<ResolvedEngine> {
        Arc::clone(&self.rows()[&player].engine)
    }

    /// The id of the engine called `name`.
    pub fn player(&self, name: &str) -> Option<PlayerId> {
        self.rows().iter().find(|(_, row)| row.engine.name == name).map(|(&player, _)| player)
    }

    /// The id of the game `key`.
    pub fn id(&self, key: GameKey) -> GameId {
        let [white, black] = key.players.map(|player| self.engine(player).name.clone());
        GameId { white, black, round: key.round, pair: key.pair }
    }

    /// Whether `player` is left out of this run, or has no engine.
    pub fn is_out(&self, player: PlayerId) -> bool {
        self.rows().get(&player).is_none_or(|row| row.failed_starts.is_out())
    }

    /// Whether either of `players` is out, so that they cannot play each other.
    pub fn is_either_out(&self, players: [PlayerId; 2]) -> bool {
        players.into_iter().any(|player| self.is_out(player))
    }

    /// The names of the engines that are left out.
    pub fn left_out(&self) -> Vec<String> {
        let rows = self.rows();
        let out = rows.values().filter(|row| row.failed_starts.is_out());
        out.map(|row| row.engine.name.clone()).collect()
    }

    /// The count of the failed starts of `player`.
    pub fn failed_starts(&self, player: PlayerId) -> Arc<FailedStarts> {
        Arc::clone(&self.rows()[&player].failed_starts)
    }
}
