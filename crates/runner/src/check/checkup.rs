//! The steps of checking one engine.

use std::time::{Duration, Instant};

use agon_model::{Error, Event, Problem, units::roughly};
use agon_process::{Limits, Speaker, StopFlag};
use agon_protocol::{Engine, EngineConfig, Failure, Protocol};
use agon_rules::Color;

use super::{
    ignored_opening::move_ignoring_opening,
    result::{CheckResult, Grade},
    script_header,
    test_game::{Length, TestGame},
};
use crate::{
    dialect_detection::{Detection, detect_dialect},
    engine_start::{add_likely_cause, start_for_game},
    opening_book::Book,
    resolved_engine::{Origin, ResolvedEngine},
};

/// The longest that a wrong dialect is waited for.
const MAX_STARTUP: Duration = Duration::from_secs(30);

/// What engines are checked against.
pub struct CheckSettings<'a> {
    /// The event.
    pub event: &'a Event,
    /// Its openings.
    pub book: &'a Book,
    /// The limits of a sandboxed engine, where the event sets none.
    pub default_limits: Limits,
    /// How many whole games each engine plays. With `None`, it plays what fits into `time`.
    pub games: Option<u32>,
    /// How long one game may go on, unless whole games are asked for.
    pub time: Duration,
    /// Ends the check early.
    pub stop: &'a StopFlag,
}

/// Tests that an engine starts, accepts its options, plays legal moves in time with each colour,
/// exits when told to, takes an opening into account, and lasts a game under the event's limits.
pub fn check_engine(
    settings: &CheckSettings,
    resolved: &ResolvedEngine,
) -> Result<Vec<CheckResult>, Error> {
    let mut checkup = Checkup { settings, resolved, results: Vec::new() };
    if let Some(unfit) = &resolved.unfit {
        let log = unfit.log.clone();
        return Ok(vec![CheckResult { log, ..CheckResult::new(Grade::Bad, &unfit.why) }]);
    }
    if resolved.hand_in.is_some() {
        checkup.add(Grade::Good, "builds");
    }
    let began = Instant::now();
    match checkup.start() {
        Ok(engine) => {
            let played = checkup.try_short_games(engine, began.elapsed());
            checkup.add_failure(played)?;
            let opened = checkup.try_opening();
            checkup.add_failure(opened)?;
            let lasted = checkup.try_long_games();
            checkup.add_failure(lasted)?;
        }
        Err(failure @ Failure::Fault(..)) => {
            checkup.add_failure(Err(failure))?;
            let program = resolved.config.launch.program.as_ref();
            let config = resolved.config_to_start().ok();
            let advice = config.and_then(|config| dialect_advice(&config, settings.stop));
            if let Some(advice) = advice.or_else(|| script_header::advice(program).map(Into::into))
            {
                checkup.add(Grade::Bad, advice);
            }
        }
        Err(failure) => checkup.add_failure(Err(failure))?,
    }
    Ok(checkup.results)
}

/// If the engine answers in another dialect than its own, what to write in the event file.
fn dialect_advice(config: &EngineConfig, stop: &StopFlag) -> Option<String> {
    let others = Vec::from_iter(Protocol::ALL.iter().copied().filter(|&it| it != config.protocol));
    let config = &EngineConfig { startup: config.startup.min(MAX_STARTUP), ..config.clone() };
    let Ok(Detection::Speaks(protocol)) = detect_dialect(config, &others, stop) else {
        return None;
    };
    let mut advice = format!("answers in {protocol} instead: write protocol = \"{protocol}\"");
    if let games @ [game, ..] = protocol.abilities().games
        && !games.contains(&config.setup.game)
    {
        advice += &format!(", and game = \"{game}\"");
    }
    Some(advice)
}

struct Checkup<'a> {
    settings: &'a CheckSettings<'a>,
    resolved: &'a ResolvedEngine,
    results: Vec<CheckResult>,
}

impl Checkup<'_> {
    fn add(&mut self, grade: Grade, text: impl Into<String>) {
        self.results.push(CheckResult::new(grade, text));
    }

    fn has_passed_so_far(&self) -> bool {
        self.results.iter().all(|result| result.grade != Grade::Bad)
    }

    fn start(&self) -> Result<Engine, Failure> {
        let CheckSettings { default_limits, stop, .. } = self.settings;
        start_for_game(self.resolved, *default_limits, stop).map_err(|failed| failed.failure)
    }

    /// Plays the event's opening number `opening` with `engine`, which must be ready for a game.
    fn play(
        &mut self,
        engine: &mut Engine,
        color: Color,
        opening: u32,
        length: Length,
    ) -> Result<(), Failure> {
        let (event, opening) = (self.settings.event, &self.settings.book.get(opening.into()));
        let game = TestGame { event, opening, resolved: self.resolved, color, length };
        self.results.push(game.play(engine).map_err(|failure| add_likely_cause(failure, engine))?);
        Ok(())
    }

    /// Plays under the event's own clock. Many programs fail only late in a game.
    fn try_long_games(&mut self) -> Result<(), Failure> {
        let CheckSettings { games, time, .. } = *self.settings;
        let is_builtin = matches!(self.resolved.origin, Origin::Builtin(_));
        let length = if games.is_some() { Length::Whole } else { Length::Within(time) };
        for game in 0..games.unwrap_or(u32::from(!is_builtin && !time.is_zero())) {
            if self.has_passed_so_far() {
                self.play(&mut self.start()?, Color::ALL[game as usize % 2], game / 2, length)?;
            }
        }
        Ok(())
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
    fn try_short_games(&mut self, mut engine: Engine, start_time: Duration) -> Result<(), Failure> {
        let config = &self.resolved.config;
        let options = if config.setup.options.is_empty() { "" } else { ", and takes its options" };
        let time = roughly(start_time);
        self.add(Grade::Good, format!("starts in {time}, speaks {}{options}", config.protocol));

        for color in Color::ALL {
            if color == Color::Black {
                engine.new_game().map_err(|failure| add_likely_cause(failure, &mut engine))?;
            }
            self.play(&mut engine, color, 0, Length::Short)?;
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
    fn try_opening(&mut self) -> Result<(), Failure> {
        if self.settings.book.get(0).moves.is_empty() {
            return Ok(());
        }
        match self.start().and_then(|mut engine| move_ignoring_opening(self.resolved, &mut engine))
        {
            Ok(Some(played)) => self.add(
                Grade::Bad,
                format!(
                    "ignores the opening: after eight given turns it played {played}, as if from \
                     the start; it can play only with random_turns = 0 under [openings]"
                ),
            ),
            Err(Failure::Fault(_, why)) if self.has_passed_so_far() => {
                self.add(Grade::Doubtful, format!("after an opening of eight turns, {why}"));
            }
            // A fault is not reported if the engine has already failed an earlier test.
            Ok(None) | Err(Failure::Fault(..)) => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }
}
