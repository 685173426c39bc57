//! Keeps a worker's engines running from game to game, so that they need not start again.

use std::time::Instant;

use agon_protocol::Engine;
use agon_tournament::PlayerId;

/// The most idle engines that one worker keeps. Each costs memory and four file descriptors.
const MOST_IDLE: usize = 6;

/// One worker's idle engines. The engine that has been idle longest comes first.
#[derive(Default)]
pub struct EnginePool(Vec<(PlayerId, Engine)>);

impl EnginePool {
    /// Takes an idle process of `player` out of the pool.
    pub fn take(&mut self, player: PlayerId) -> Option<Engine> {
        let at = self.0.iter().position(|(idle, _)| *idle == player)?;
        Some(self.0.remove(at).1)
    }

    /// Adds an idle engine. If the pool is full, the engine that has been idle longest is shut
    /// down.
    pub fn keep(&mut self, player: PlayerId, engine: Engine) {
        if self.0.len() == MOST_IDLE {
            shut_down(self.0.drain(..1));
        }
        self.0.push((player, engine));
    }

    /// Pauses the idle engines, so that they take no processor time from the engines that are
    /// playing.
    pub fn pause(&mut self) {
        self.0.iter_mut().for_each(|(_, engine)| engine.pause());
    }
}

impl Drop for EnginePool {
    fn drop(&mut self) {
        shut_down(self.0.drain(..));
    }
}

/// Shuts the engines down. All are told to quit first, so that they exit in parallel.
fn shut_down(idle: impl Iterator<Item = (PlayerId, Engine)>) {
    let mut engines: Vec<Engine> = idle.map(|(_, engine)| engine).collect();
    engines.iter_mut().for_each(Engine::quit);
    let since = Instant::now();
    for mut engine in engines {
        engine.exits(since);
    }
}
