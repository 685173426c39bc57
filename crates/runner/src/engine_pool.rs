//! Keeps a worker's engines running from game to game, so that they need not start again.

use std::{sync::Arc, time::Instant};

use agon_process::spare_memory;
use agon_protocol::Engine;

use crate::resolved_engine::ResolvedEngine;

/// The most idle engines that one worker keeps. Each costs memory and four file descriptors.
const MOST_IDLE: usize = 6;

/// One worker's idle engines.
pub struct EnginePool {
    /// The engine that has been idle longest comes first.
    idle: Vec<(Arc<ResolvedEngine>, Engine)>,
    /// The most engines that the worker may have, with the two that play.
    most_engines: usize,
    /// With less memory to spare than this, the machine needs what the idle engines hold.
    low_memory: u64,
}

impl EnginePool {
    pub fn new(most_engines: usize) -> Self {
        Self { idle: Vec::new(), most_engines, low_memory: spare_memory() / 2 }
    }

    /// Shuts down the idle engines that must go before one more can start.
    pub fn make_room(&mut self) {
        let is_short = !self.idle.is_empty() && spare_memory() < self.low_memory;
        let kept = if is_short { 0 } else { self.most_engines.saturating_sub(2) };
        shut_down(self.idle.drain(..self.idle.len().saturating_sub(kept)));
    }

    /// Shuts every idle engine down.
    pub fn clear(&mut self) {
        shut_down(self.idle.drain(..));
    }

    /// Takes an idle process of `resolved` out of the pool. A process that was started under the
    /// engine's earlier settings is not taken.
    pub fn take(&mut self, resolved: &Arc<ResolvedEngine>) -> Option<Engine> {
        let at = self.idle.iter().position(|(idle, _)| Arc::ptr_eq(idle, resolved))?;
        Some(self.idle.remove(at).1)
    }

    /// Adds an idle engine. If the pool is full, the engine that has been idle longest is shut
    /// down. So is at once an engine that restarts for each game.
    pub fn keep(&mut self, resolved: Arc<ResolvedEngine>, engine: Engine) {
        if resolved.restart {
            return shut_down([(resolved, engine)].into_iter());
        }
        if self.idle.len() == MOST_IDLE {
            shut_down(self.idle.drain(..1));
        }
        self.idle.push((resolved, engine));
    }

    /// Pauses the idle engines, so that they take no processor time from the engines that are
    /// playing.
    pub fn pause(&mut self) {
        self.idle.iter_mut().for_each(|(_, engine)| engine.pause());
    }
}

impl Drop for EnginePool {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Shuts the engines down. All are told to quit first, so that they exit in parallel.
fn shut_down(idle: impl Iterator<Item = (Arc<ResolvedEngine>, Engine)>) {
    let mut engines: Vec<Engine> = idle.map(|(_, engine)| engine).collect();
    engines.iter_mut().for_each(Engine::quit);
    let since = Instant::now();
    for mut engine in engines {
        engine.exits(since);
    }
}
