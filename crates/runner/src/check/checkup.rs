//! The steps of checking one engine.

use std::time::{Duration, Instant};

use agon_model::{Error, Problem, units::roughly};
use agon_process::{Speaker, StopFlag};
use agon_protocol::{Engine, Failure};
use agon_rules::Color;

use super::{
    dialect_guess,
    ignored_opening::move_ignoring_opening,
    result::{CheckResult, Grade},
    script_header,
    test_game::play_test_game,
};
use crate::{
    engine_start::{add_likely_cause, start_for_game},
    plan::Plan,
    resolved_engine::ResolvedEngine,
};

/// Tests that an engine starts, accepts its options, plays legal moves in time with each colour,
/// exits when told to, and takes an opening into account.
pub fn check_engine(
    plan: &Plan,
    resolved: &ResolvedEngine,
    stop: &StopFlag,
) -> Result<Vec<CheckResult>, Error> {
    let mut checkup = Checkup { plan, resolved, results: Vec::new() };
    let began = Instant::now();
    match start_for_game(resolved, crate::default_limits(1), stop).map_err(|failed| failed.failure)
    {
        Ok(engine) => {
            let played = checkup.try_games(engine, began.elapsed());
            checkup.add_failure(played)?;
            let opened = checkup.try_opening(stop);
            checkup.add_failure(opened)?;
        }
        Err(failure @ Failure::Fault(..)) => {
            checkup.add_failure(Err(failure))?;
            let program = resolved.config.launch.program.as_ref();
            let config = resolved.config_to_start().ok();
            let advice = config.and_then(|config| dialect_guess::advice(&config, stop));
            if let Some(advice) = advice.or_else(|| script_header::advice(program).map(Into::into))
            {
                checkup.add(Grade::Bad, advice);
            }
        }
        Err(failure) => checkup.add_failure(Err(failure))?,
    }
    Ok(checkup.results)
}

struct Checkup<'a> {
    plan: &'a Plan,
    resolved: &'a ResolvedEngine,
    results: Vec<CheckResult>,
}

impl Checkup<'_> {
    fn add(&mut self, grade: Grade, text: impl Into<String>) {
        self.results.push(CheckResult { grade, text: text.into() });
    }

    /// Records a failure of the engine as a bad result. A failure of the machine is returned as an
    /// error.
    fn add_failure(&mut self, outcome: Result<(), Failure>) -> Result<(), Error> {
        match outcome {
            Ok(()) | Err(Failure::Interrupted) => {}
            Err(Failure::System(cause)) => {
                let problem = Problem::plain(cause).within("this machine cannot run the engines");
                return Err(Error::Halted(problem));
            }
            Err(failure) => self.add(Grade::Bad, failure.to_string()),
        }
        Ok(())
    }

    /// Plays a short game with each colour, and then checks for unrequested output and a clean
    /// exit.
    fn try_games(&mut self, mut engine: Engine, start_time: Duration) -> Result<(), Failure> {
        let config = &self.resolved.config;
        let options = if config.setup.options.is_empty() { "" } else { ", and takes its options" };
        let time = roughly(start_time);
        self.add(Grade::Good, format!("starts in {time}, speaks {}{options}", config.protocol));

        for color in Color::ALL {
            let ready = if color == Color::White { Ok(()) } else { engine.new_game() };
            let played =
                ready.and_then(|()| play_test_game(self.plan, self.resolved, &mut engine, color));
            self.results.push(played.map_err(|failure| add_likely_cause(failure, &mut engine))?);
        }

        let lines = engine.transcript().lines();
        let mut unasked = lines.iter().filter(|line| line.speaker == Speaker::Unasked);
        if let Some(line) = unasked.find(|line| !line.text.is_empty()) {
            let line: String = line.text.chars().take(80).collect();
            let text = format!("writes when it is not asked, as in `{line}`; agon skips that");
            self.add(Grade::Doubtful, text);
        }

        engine.quit();
        if engine.exits(Instant::now()) {
            self.add(Grade::Good, "exits when it is told to");
        } else {
            self.add(Grade::Doubtful, "does not exit when it is told to; agon kills it instead");
        }
        Ok(())
    }

    /// If the event's first opening has moves, checks that the engine does not ignore an opening.
    fn try_opening(&mut self, stop: &StopFlag) -> Result<(), Failure> {
        if self.plan.book.get(0).moves.is_empty() {
            return Ok(());
        }
        let has_passed_so_far = self.results.iter().all(|result| result.grade != Grade::Bad);
        let started = start_for_game(self.resolved, crate::default_limits(1), stop)
            .map_err(|failed| failed.failure);
        match started.and_then(|mut engine| move_ignoring_opening(self.resolved, &mut engine)) {
            Ok(Some(played)) => self.add(
                Grade::Bad,
                format!(
                    "ignores the opening: after eight given turns it played {played}, as if from \
                     the start; it can play only with random_turns = 0 under [openings]"
                ),
            ),
            Err(Failure::Fault(_, why)) if has_passed_so_far => {
                self.add(Grade::Doubtful, format!("after an opening of eight turns, {why}"));
            }
            // A fault is not reported if the engine has already failed an earlier test.
            Ok(None) | Err(Failure::Fault(..)) => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }
}
