//! The engine across the board.

use std::{path::Path, sync::Arc};

use agon_engines::Builtin;
use agon_protocol::{Engine, Failure, Stop, Thought, Turn, os};
use agon_record::{TimeControl, Timing};
use agon_rules::{GameName, Position};
use agon_runner::{Arbiter, Contestant, GameClock, event_file};
use anyhow::{Result, anyhow};

use crate::exit::refusal;

/// Nobody wants a friendly game to end because the engine was a moment late.
const MARGIN_MS: u64 = 30_000;

/// The engine called `name` in an event file.
pub fn of_event(path: &Path, name: &str, game: GameName) -> Result<Contestant> {
    let plan = event_file::load(path, &os::own_program()?)?;
    let (file, its_game) = (path.display(), plan.event.game);
    if its_game != game {
        return Err(refusal(format!(
            "{file} is an event of {its_game}; use `agon play {its_game}`"
        )));
    }
    let names: Vec<_> = plan.contestants.iter().map(|engine| engine.name.clone()).collect();
    plan.contestants
        .into_iter()
        .find(|engine| engine.name == agon_record::text::name(name))
        .ok_or_else(|| {
            refusal(format!("{file} has no engine `{name}`; its engines are {}", names.join(", ")))
        })
}

/// A built-in engine, set up as an event would set it up.
pub fn builtin(name: &str, game: GameName, seed: u32) -> Result<Contestant> {
    let builtin: Builtin =
        name.parse().map_err(|cause| refusal(format!("{cause}; any other needs --event")))?;
    let engine = |name| format!("[[engine]]\nname = \"{name}\"\nbuiltin = \"{builtin}\"\n");
    // An event needs two engines.
    let text = format!(
        "game = \"{game}\"\ntime = \"1/move\"\nseed = {seed}\n{}{}",
        engine(builtin.as_str()),
        engine("unused")
    );
    let mut plan = event_file::parse(&text, Path::new("play.toml"), &os::own_program()?)?;
    Ok(plan.contestants.swap_remove(0))
}

pub struct Opponent {
    pub name: String,
    engine: Engine,
    /// Its clock before each of its turns so far, and the next.
    clocks: Vec<GameClock>,
}

impl Opponent {
    pub fn start(contestant: Contestant, time: Option<TimeControl>) -> Result<Self> {
        let Contestant { name, spec, timing, wall_limit, .. } = contestant;
        let started = Engine::new(Arc::clone(&spec), Stop::default()).and_then(|mut engine| {
            engine.start().and_then(|()| engine.new_game()).map(|()| engine)
        });
        let engine =
            started.map_err(|failure| anyhow!("{name} {failure}; `agon check` tells more"))?;
        let margin_ms = timing.margin_ms.max(MARGIN_MS);
        let timing = Timing { time: time.unwrap_or(timing.time), margin_ms, ..timing };
        Ok(Self { name, engine, clocks: vec![GameClock::new(timing, wall_limit)] })
    }

    pub fn think(&mut self, opening: Position, arbiter: &Arbiter) -> Result<Thought, Failure> {
        let mut clock = self.clocks[self.clocks.len() - 1];
        let (position, limit) = (*arbiter.position(), clock.limit(&[clock; 2]));
        let turn = Turn { opening, moves: arbiter.moves(), position, limit };
        let thought = self.engine.think(&turn, clock.allowance(), None)?;
        clock.charge(thought.time);
        self.clocks.push(clock);
        Ok(thought)
    }

    /// Takes back its last turn. Most dialects cannot, so the game is begun again from its moves.
    pub fn take_back(&mut self) -> Result<(), Failure> {
        self.clocks.truncate((self.clocks.len() - 1).max(1));
        self.engine.new_game()
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.engine.quit();
        self.engine.exits(std::time::Instant::now());
    }
}
