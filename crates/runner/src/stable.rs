//! Starts engines, and keeps some running from game to game.

use std::{sync::Arc, time::Instant};

use agon_protocol::{Engine, Failure, Fault, Speaker, Stop};
use agon_record::Seat;

use crate::{Contestant, log};

/// The idle engines that one worker keeps. Each costs memory and four descriptors.
const MOST_IDLE: usize = 6;

/// Why an engine is not ready to play.
#[derive(Debug)]
pub struct FailedStart {
    pub failure: Failure,
    pub log: String,
}

impl From<Failure> for FailedStart {
    fn from(failure: Failure) -> Self {
        Self { failure, log: String::new() }
    }
}

/// Starts a new process of `contestant`, and greets it.
pub fn greet(contestant: &Contestant, stop: &Stop) -> Result<Engine, FailedStart> {
    launch(contestant, stop, Engine::start)
}

/// Starts a new process of `contestant`, and readies it for a game.
pub fn start(contestant: &Contestant, stop: &Stop) -> Result<Engine, FailedStart> {
    launch(contestant, stop, |engine| engine.start().and_then(|()| engine.new_game()))
}

fn launch(
    contestant: &Contestant,
    stop: &Stop,
    prepare: fn(&mut Engine) -> Result<(), Failure>,
) -> Result<Engine, FailedStart> {
    let mut engine = Engine::new(Arc::clone(&contestant.spec), stop.clone())?;
    let Err(failure) = prepare(&mut engine) else { return Ok(engine) };
    let failure = explain(failure, &mut engine);
    let log = log::of_start(&contestant.name, &failure.to_string(), engine.transcript());
    Err(FailedStart { failure, log })
}

/// Adds to a fault what most likely caused it. The engine is of no more use after this.
pub fn explain(failure: Failure, engine: &mut Engine) -> Failure {
    let Failure::Fault(fault, mut why) = failure else { return failure };
    if fault == Fault::Late && holds_back_output(engine) {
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

fn holds_back_output(engine: &mut Engine) -> bool {
    engine.quit();
    let has_exited = engine.exits(Instant::now());
    let last = engine.transcript().remarks().pop();
    has_exited && last.is_some_and(|remark| remark.speaker == Speaker::Unasked)
}

/// One worker's idle engines, the one that has waited longest first.
#[derive(Default)]
pub struct Stable(Vec<(Seat, Engine)>);

impl Stable {
    /// An idle process of the engine at `seat`.
    pub fn take(&mut self, seat: Seat) -> Option<Engine> {
        let at = self.0.iter().position(|(idle, _)| *idle == seat)?;
        Some(self.0.remove(at).1)
    }

    pub fn keep(&mut self, seat: Seat, engine: Engine) {
        if self.0.len() == MOST_IDLE {
            dismiss(self.0.drain(..1));
        }
        self.0.push((seat, engine));
    }

    /// Pauses the idle engines, which must not take processor time from those that play.
    pub fn pause(&mut self) {
        self.0.iter_mut().for_each(|(_, engine)| engine.pause());
    }
}

impl Drop for Stable {
    fn drop(&mut self) {
        dismiss(self.0.drain(..));
    }
}

/// Tells all to quit before it waits for any, so that those which ignore it share one wait.
fn dismiss(idle: impl Iterator<Item = (Seat, Engine)>) {
    let mut engines: Vec<Engine> = idle.map(|(_, engine)| engine).collect();
    engines.iter_mut().for_each(Engine::quit);
    let since = Instant::now();
    for mut engine in engines {
        engine.exits(since);
    }
}
