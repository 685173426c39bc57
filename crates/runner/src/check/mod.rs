//! Tries an engine without rating it, and says in plain words what to mend.

mod guess;
mod opening;
mod script;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use agon_engines::{Builtin, Limits};
use agon_protocol::{Allowance, Engine, Failure, Speaker, Stop, Turn};
use agon_record::{TimeControl, units::roughly};
use agon_rules::{Color, Game};

use crate::{Arbiter, Contestant, Error, GameClock, Plan, referee, sandbox, stable};

/// The moves that an engine makes with each colour.
const MOVES: usize = 3;

/// A longer time control is tried at this much, so that a check takes seconds.
const LONGEST_MOVE: Duration = Duration::from_secs(1);
const LONGEST_GAME: Duration = Duration::from_secs(10);

/// One thing that was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How it went.
    pub grade: Grade,
    /// What the engine did, to be read on from its name, and what to do about it.
    pub text: String,
}

/// How a trial went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// As it should.
    Good,
    /// Not as it should, but it would cost no game.
    Doubtful,
    /// It would lose games, or not play.
    Bad,
}

/// Checks what depends on the folder that the results would go to.
pub fn folder(plan: &Plan, results: &Path) -> Result<(), Error> {
    sandbox::check(plan, Some(results))
}

/// Tries an engine's start, options, moves with each colour, clock, exit and heed of openings.
pub fn engine(plan: &Plan, contestant: &Contestant, stop: &Stop) -> Result<Vec<Finding>, Error> {
    let mut trial = Checkup { plan, contestant, findings: Vec::new() };
    let began = Instant::now();
    match stable::start(contestant, stop).map_err(|failed| failed.failure) {
        Ok(engine) => {
            let played = trial.run(engine, began.elapsed());
            trial.note(played)?;
            let opened = trial.try_opening(stop);
            trial.note(opened)?;
        }
        Err(failure @ Failure::Fault(..)) => {
            trial.note(Err(failure))?;
            let slip = || script::advice(contestant.spec.launch.program.as_ref()).map(String::from);
            if let Some(advice) = guess::advice(&contestant.spec, stop).or_else(slip) {
                trial.find(Grade::Bad, advice);
            }
        }
        Err(failure) => trial.note(Err(failure))?,
    }
    Ok(trial.findings)
}

struct Checkup<'a> {
    plan: &'a Plan,
    contestant: &'a Contestant,
    findings: Vec<Finding>,
}

impl Checkup<'_> {
    fn find(&mut self, grade: Grade, text: impl Into<String>) {
        self.findings.push(Finding { grade, text: text.into() });
    }

    /// An engine's failure is a finding, and the machine's is an error.
    fn note(&mut self, outcome: Result<(), Failure>) -> Result<(), Error> {
        match outcome {
            Ok(()) | Err(Failure::Interrupted) => {}
            Err(Failure::System(cause)) => {
                return Err(Error::Halted(format!("this machine cannot run the engines: {cause}")));
            }
            Err(failure) => self.find(Grade::Bad, failure.to_string()),
        }
        Ok(())
    }

    fn try_opening(&mut self, stop: &Stop) -> Result<(), Failure> {
        if self.plan.book.get(0).moves.is_empty() {
            return Ok(());
        }
        let is_sound = self.findings.iter().all(|finding| finding.grade != Grade::Bad);
        let started = stable::start(self.contestant, stop).map_err(|failed| failed.failure);
        match started.and_then(|mut engine| opening::ignored(self.contestant, &mut engine)) {
            Ok(Some(played)) => self.find(
                Grade::Bad,
                format!(
                    "ignores the opening: after eight given turns it played {played}, as if from \
                     the start; it can play only with random_turns = 0 under [openings]"
                ),
            ),
            Err(Failure::Fault(_, why)) if is_sound => {
                self.find(Grade::Doubtful, format!("after an opening of eight turns, {why}"));
            }
            // A fault that has been found is not told twice.
            Ok(None) | Err(Failure::Fault(..)) => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    fn run(&mut self, mut engine: Engine, start_time: Duration) -> Result<(), Failure> {
        let spec = &self.contestant.spec;
        let options = if spec.setup.options.is_empty() { "" } else { ", and takes its options" };
        let time = roughly(start_time);
        self.find(Grade::Good, format!("starts in {time}, speaks {}{options}", spec.protocol));

        for color in Color::ALL {
            let ready = if color == Color::White { Ok(()) } else { engine.new_game() };
            let played = ready.and_then(|()| self.play(&mut engine, color));
            played.map_err(|failure| stable::explain(failure, &mut engine))?;
        }
        let remarks = engine.transcript().remarks();
        if let Some(unasked) = remarks
            .iter()
            .filter(|remark| !remark.text.is_empty())
            .find(|remark| remark.speaker == Speaker::Unasked)
        {
            let line: String = unasked.text.chars().take(80).collect();
            self.find(
                Grade::Doubtful,
                format!("writes when it is not asked, as in `{line}`; agon skips that"),
            );
        }
        engine.quit();
        match engine.exits(Instant::now()) {
            true => self.find(Grade::Good, "exits when it is told to"),
            false => self
                .find(Grade::Doubtful, "does not exit when it is told to; agon kills it instead"),
        }
        Ok(())
    }

    /// Plays a few moves after the event's first opening, against random ones.
    fn play(&mut self, engine: &mut Engine, color: Color) -> Result<(), Failure> {
        let opening = self.plan.book.get(0);
        let mut arbiter = Arbiter::new(&self.plan.event, &opening);
        let (mut clock, time) = clock_for(self.contestant);
        let (untold, remedy) = match self.contestant.spec.protocol.abilities().tells_time {
            true => ("", "it must watch its clock, or be given more `time` or `margin`"),
            false => (
                ", which it cannot be told",
                "it cannot be told its time, so give it more `time`, or clock = \"cpu\" if the \
                 machine is busy",
            ),
        };
        let (mut sparring, mut times) = (Builtin::Random.player(1), Vec::new());
        while times.len() < MOVES && arbiter.verdict().is_none() {
            let position = *arbiter.position();
            if position.side_to_move() != color {
                let reply = sparring.choose(&position, &Limits::default(), &mut |_| {});
                if reply.is_none_or(|reply| arbiter.play(reply).is_err()) {
                    break;
                }
                continue;
            }
            let (limit, allowed) = (clock.limit(&[clock; 2]), clock.allowance());
            let turn = Turn { opening: opening.position, moves: arbiter.moves(), position, limit };
            let thought = engine.think(&turn, lenient(allowed), None)?;
            let allowed = allowed.cpu.unwrap_or(allowed.wall);
            let fault = match referee::submit(&mut arbiter, thought.reply.answer) {
                _ if thought.time > allowed => format!(
                    "took {} over a move, and had {} with its margin; {remedy}",
                    roughly(thought.time),
                    roughly(allowed)
                ),
                Err(why) => format!("{why}; the position was {position}"),
                Ok(None) => format!("resigns at once, in {position}"),
                Ok(Some(_)) => {
                    clock.charge(thought.time);
                    times.push(thought.time);
                    continue;
                }
            };
            self.find(Grade::Bad, format!("as {color}, {fault}"));
            return Ok(());
        }
        let slowest = roughly(times.into_iter().max().unwrap_or_default());
        self.find(
            Grade::Good,
            format!("plays legal moves as {color}, in up to {slowest} at {time}{untold}"),
        );
        Ok(())
    }
}

/// The clock that it is tried on. One that cannot be told its time would not know to hurry.
fn clock_for(contestant: &Contestant) -> (GameClock, TimeControl) {
    let time = contestant.timing.time;
    let is_told = contestant.spec.protocol.abilities().tells_time;
    let time = if is_told { shortened(time) } else { time };
    (GameClock::set_to(time, contestant), time)
}

fn shortened(time: TimeControl) -> TimeControl {
    match time {
        TimeControl::Fischer { base, increment } => TimeControl::Fischer {
            base: base.min(LONGEST_GAME),
            increment: increment.min(LONGEST_MOVE),
        },
        TimeControl::PerMove(time) => TimeControl::PerMove(time.min(LONGEST_MOVE)),
        TimeControl::Nodes(_) | TimeControl::Depth(_) => time,
    }
}

/// More time than a game would give, to tell a slow engine from a silent one.
fn lenient(allowed: Allowance) -> Allowance {
    let extra = Duration::from_secs(3);
    Allowance { wall: allowed.wall + extra, cpu: allowed.cpu.map(|cpu| cpu + extra) }
}
