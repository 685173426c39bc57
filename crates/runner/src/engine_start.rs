//! Starts an engine's process, and explains a start that failed.

use std::time::Instant;

use agon_process::{Limits, Speaker, StopFlag};
use agon_protocol::{Engine, Failure, Fault};

use crate::{game_log, resolved_engine::ResolvedEngine};

/// Why an engine is not ready to play.
#[derive(Debug)]
pub struct FailedStart {
    pub failure: Failure,
    /// The text for the log file of the failed start.
    pub log: String,
}

impl From<Failure> for FailedStart {
    fn from(failure: Failure) -> Self {
        Self { failure, log: String::new() }
    }
}

/// Starts a new process of an engine, and does its handshake.
pub fn start_engine(
    resolved: &ResolvedEngine,
    default_limits: Limits,
    stop: &StopFlag,
) -> Result<Engine, FailedStart> {
    launch(resolved, default_limits, stop, Engine::start)
}

/// Starts a new process of an engine, and readies it for a game.
pub fn start_for_game(
    resolved: &ResolvedEngine,
    default_limits: Limits,
    stop: &StopFlag,
) -> Result<Engine, FailedStart> {
    launch(resolved, default_limits, stop, |engine| engine.start().and_then(|()| engine.new_game()))
}

fn launch(
    resolved: &ResolvedEngine,
    default_limits: Limits,
    stop: &StopFlag,
    prepare: fn(&mut Engine) -> Result<(), Failure>,
) -> Result<Engine, FailedStart> {
    let mut engine = Engine::new(resolved.config_to_start()?, default_limits, stop.clone())?;
    let Err(failure) = prepare(&mut engine) else { return Ok(engine) };
    let failure = add_likely_cause(failure, &mut engine);
    let log = game_log::of_start(&resolved.name, &failure.to_string(), engine.transcript());
    Err(FailedStart { failure, log })
}

/// If `failure` is the engine's fault, adds a hint to the failure's text. The hint either says that
/// the engine does not flush its output, or quotes the last line of its standard error. Do not use
/// the engine afterwards, since this function may tell it to quit.
pub fn add_likely_cause(failure: Failure, engine: &mut Engine) -> Failure {
    let Failure::Fault(fault, mut why) = failure else { return failure };
    if fault == Fault::Late && has_unflushed_output(engine) {
        why += "; its output came only as it exited, so it must flush its output after every line";
    } else if let Some(last) = engine.transcript().errors().lines().rfind(|l| !l.trim().is_empty())
    {
        why += &format!(
            "; its standard error ends with `{}`",
            last.trim().chars().take(200).collect::<String>()
        );
    }
    Failure::Fault(fault, why)
}

/// Tells the engine to quit, and returns whether output arrived as it exited. Such output suggests
/// that the engine buffers its answers instead of flushing them.
fn has_unflushed_output(engine: &mut Engine) -> bool {
    engine.quit();
    let has_exited = engine.exits(Instant::now());
    let last = engine.transcript().lines().pop();
    has_exited && last.is_some_and(|entry| entry.speaker == Speaker::Unasked)
}
