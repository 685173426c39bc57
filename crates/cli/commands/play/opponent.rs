//! Finds and starts the engine that the person plays against.

use std::{
    env,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use agon_config::{EngineSpec, EventSpec, LimitsSpec};
use agon_engines::Builtin;
use agon_model::{TimeControl, Timing, normalize_name};
use agon_process::{StopFlag, own_program};
use agon_protocol::Engine;
use agon_rules::GameName;
use agon_runner::{GameClock, Plan, ResolvedEngine, default_limits, resolve_lone_engine};
use agon_store::kept::split_path;
use anyhow::{Result, anyhow};

use crate::{console, exit::refusal, flag_engines::kept_version, results_folder::event_folder};

/// The engine's margin (how late a move may be) is raised to at least this, so that a short delay
/// does not end a casual game.
const MIN_MARGIN_MS: u64 = 30_000;

/// The engine called `name` in an event file, or that version of its league.
pub fn of_event(path: &Path, plan: &Plan, name: &str) -> Result<Arc<ResolvedEngine>> {
    let Plan { event, engines, warnings, .. } = plan;
    warnings.iter().for_each(|warning| console::warn(warning));
    let (file, game) = (path.display(), event.game);
    if let Some(engine) = engines.iter().find(|engine| engine.name == normalize_name(name)) {
        return Ok(Arc::clone(engine));
    }
    let version = event_folder(&event.name, None).join(name);
    if name.contains('@') && split_path(&version).is_some() {
        return without_event(&version.to_string_lossy(), game, 1);
    }
    let names = Vec::from_iter(engines.iter().map(|engine| engine.name.as_str())).join(", ");
    Err(refusal(format!("{file} has no engine `{name}`"), format!("its engines are {names}")))
}

/// A built-in engine or a league's version, set up as an event would set it up.
pub fn without_event(name: &str, game: GameName, seed: u32) -> Result<Arc<ResolvedEngine>> {
    let engine = match (name.parse::<Builtin>(), kept_version(name)?) {
        (Ok(builtin), _) => EngineSpec { builtin: Some(builtin), ..EngineSpec::default() },
        (_, Some(kept)) => {
            let own_name = split_path(Path::new(name)).map_or(name.into(), |(_, name)| name);
            EngineSpec { name: Some(own_name), ..kept }
        }
        (Err(cause), None) => return Err(refusal(cause.to_string(), "any other needs --event")),
    };
    let time = Some(TimeControl::PerMove(Duration::from_secs(1)));
    let spec = EventSpec {
        game: Some(game),
        seed: Some(seed.into()),
        limits: LimitsSpec { time, ..LimitsSpec::default() },
        engine: Some(vec![engine]),
        ..EventSpec::default()
    };
    let resolved = resolve_lone_engine(&spec, &env::current_dir()?, &own_program()?);
    Ok(resolved.map_err(|refused| refused.problem)?.into())
}

/// Makes the engine's clock. `time`, if given, replaces the engine's own time control.
pub fn clock(engine: &ResolvedEngine, time: Option<TimeControl>) -> GameClock {
    let own = engine.timing;
    let (time, margin_ms) = (time.unwrap_or(own.time), own.margin_ms.max(MIN_MARGIN_MS));
    GameClock::with_timing(Timing { time, margin_ms, ..own }, engine)
}

/// The running engine. It is told to quit when this value is dropped.
pub struct Opponent {
    pub name: String,
    pub engine: Engine,
}

impl Opponent {
    pub fn start(resolved: &ResolvedEngine) -> Result<Self> {
        let name = &resolved.name;
        let started = resolved.config_to_start().and_then(|config| {
            let mut engine = Engine::new(config, default_limits(1), StopFlag::default())?;
            engine.start().and_then(|()| engine.new_game()).map(|()| engine)
        });
        let engine =
            started.map_err(|failure| anyhow!("{name} {failure}; `agon check` tells more"))?;
        Ok(Self { name: name.clone(), engine })
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.engine.quit();
        self.engine.exits(Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_botzone_bot_gets_double_time_for_its_first_move_as_in_an_event() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cup.toml");
        let event = "game = 'amazons-8'\ntime = '3/move'\n\
                     [[engine]]\nname = 'bot'\nbuiltin = 'random'\nprotocol = 'botzone'\n\
                     [[engine]]\nname = 'plain'\nbuiltin = 'random'\n";
        std::fs::write(&path, event).unwrap();
        let plan = agon_runner::load_event(&path, &own_program().unwrap(), &|_| {}).unwrap();
        let [bot, plain] = ["bot", "plain"].map(|name| of_event(&path, &plan, name).unwrap());
        let seconds = |clock: GameClock| clock.left().unwrap().as_secs();
        assert_eq!([seconds(clock(&bot, None)), seconds(GameClock::of(&bot))], [6, 6]);
        assert_eq!(seconds(clock(&bot, Some("5/move".parse().unwrap()))), 10);
        assert_eq!(seconds(clock(&plain, None)), 3);
    }
}
