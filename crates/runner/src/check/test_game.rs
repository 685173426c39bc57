//! Has an engine play against a built-in player, and checks that its moves are legal and in time.

use std::time::{Duration, Instant};

use agon_engines::Builtin;
use agon_model::{
    Event, GameEnd, Opening, Reason,
    units::{counted, roughly},
};
use agon_protocol::{Answer, Engine, Failure, Fault, MoveDeadline, Player, SearchLimits};
use agon_rules::Color;

use super::{
    result::{CheckResult, Grade},
    test_clock::{lenient, test_clock, test_time},
};
use crate::{
    clock::GameClock,
    game_loop::{Responder, Response, RunningGame},
    resolved_engine::ResolvedEngine,
};

/// The number of moves that the engine makes in a short game.
const SHORT_MOVES: usize = 3;

/// The longest that a move of a short game is waited for, if the event allows that much.
const LONGEST_SHORT_MOVE: Duration = Duration::from_secs(30);
const WHOLE: &str = "--games 1 plays a whole game";

/// How much of a game is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// A few moves, on a shortened clock.
    Short,
    /// As much as fits into this time.
    Within(Duration),
    Whole,
}

/// A game that tests an engine.
pub struct TestGame<'a> {
    pub event: &'a Event,
    pub opening: &'a Opening,
    pub resolved: &'a ResolvedEngine,
    /// The engine's side.
    pub color: Color,
    pub length: Length,
}

impl TestGame<'_> {
    /// An illegal or slow move is returned as a bad result. A failure such as a crash is returned as
    /// an error, since the engine cannot be checked any further.
    pub fn play(&self, engine: &mut Engine) -> Result<CheckResult, Failure> {
        let Self { event, opening, resolved, color, length } = *self;
        let is_short = length == Length::Short;
        let clock = if is_short { test_clock(resolved) } else { GameClock::of(resolved) };
        let mut game =
            RunningGame::new(event, opening, Color::ALL.map(|it| (it == color).then_some(clock)));
        let opponent = if is_short { Builtin::Random } else { Builtin::Greedy }.player(1);
        let (began, times) = (Instant::now(), Vec::new());
        let real = GameClock::of(resolved).deadline();
        let cpu = real.cpu.map(|cpu| cpu.min(LONGEST_SHORT_MOVE));
        let longer = MoveDeadline { wall: real.wall.min(LONGEST_SHORT_MOVE), cpu };
        let deadline = Some(longer).filter(|it| is_short && it.wall > clock.deadline().wall);
        let mut responder =
            AgainstBuiltin { engine, opponent, length, deadline, began, times, stopped_by: None };
        let end = game.play(&mut responder)?;

        let AgainstBuiltin { engine, times, stopped_by, .. } = responder;
        let place = match is_short {
            true => format!("as {color}"),
            false => format!(
                "as {color}, at its move {} of a game",
                game.times().filter(|it| it.0 == color).count() + 1
            ),
        };
        let position = game.state.position();
        let fault = match (stopped_by, &end) {
            (Some(StoppedBy::Failure(Failure::Fault(fault, why))), _) => {
                return Err(Failure::Fault(fault, format!("{place}, in {position}, {why}")));
            }
            (Some(StoppedBy::Failure(failure)), _) => return Err(failure),
            (Some(StoppedBy::SlowMove { took, allowed }), _) => self.slow_move(took, allowed),
            (None, Some(GameEnd { reason: Reason::Illegal, detail: Some(why), .. })) => {
                format!("{why}; the position was {position}")
            }
            (None, Some(GameEnd { reason: Reason::Resign, .. })) if is_short => {
                format!("resigns at once, in {position}")
            }
            (None, _) => match engine.overrun() {
                Some(overrun) => return Err(overrun.into()),
                None => return Ok(self.passed(&times, end.is_some())),
            },
        };
        Ok(CheckResult::new(Grade::Bad, format!("{place}, {fault}")))
    }

    fn tells_time(&self) -> bool {
        self.resolved.config.protocol.abilities().tells_time
    }

    fn slow_move(&self, took: Duration, allowed: Duration) -> String {
        let remedy = match self.tells_time() {
            true => "it must watch its clock, or be given more `time` or `margin`",
            false => {
                "it cannot be told its time, so give it more `time`, or clock = \"cpu\" if the \
                 machine is busy"
            }
        };
        let (took, allowed) = (roughly(took), roughly(allowed));
        format!("took {took} over a move, and had {allowed} with its margin; {remedy}")
    }

    fn passed(&self, times: &[Duration], is_over: bool) -> CheckResult {
        let (color, slowest) =
            (self.color, roughly(times.iter().copied().max().unwrap_or_default()));
        let (moves, time) = (counted(times.len(), "move"), self.resolved.timing.time);
        match self.length {
            Length::Short => {
                let untold = if self.tells_time() { "" } else { ", which it cannot be told" };
                let time = test_time(self.resolved);
                let text =
                    format!("plays legal moves as {color}, in up to {slowest} at {time}{untold}");
                CheckResult::new(Grade::Good, text)
            }
            Length::Within(allowed) if !is_over && times.is_empty() => {
                let text = format!(
                    "made no move at {time} in the {} that the check allows; {WHOLE}",
                    roughly(allowed)
                );
                CheckResult::new(Grade::Doubtful, text)
            }
            Length::Within(allowed) if !is_over => CheckResult::new(
                Grade::Doubtful,
                format!(
                    "made {moves} of a game in the {} that the check allows, in up to {slowest} at \
                     {time}; {WHOLE}",
                    roughly(allowed)
                ),
            ),
            _ => CheckResult::new(
                Grade::Good,
                format!("plays a whole game as {color}: {moves}, in up to {slowest} at {time}"),
            ),
        }
    }
}

/// The engine answers for the side that has a clock, and a built-in player for the other.
struct AgainstBuiltin<'a> {
    engine: &'a mut Engine,
    opponent: Box<dyn Player>,
    length: Length,
    /// The deadline in place of the clock's. A move that the event would allow is not late, though
    /// the engine was told a shorter time.
    deadline: Option<MoveDeadline>,
    began: Instant,
    /// The time of each of the engine's moves.
    times: Vec<Duration>,
    stopped_by: Option<StoppedBy>,
}

/// Why the test game was stopped early.
enum StoppedBy {
    SlowMove { took: Duration, allowed: Duration },
    Failure(Failure),
}

impl Responder for AgainstBuiltin<'_> {
    fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure> {
        let left = match self.length {
            Length::Short if self.times.len() == SHORT_MOVES => Duration::ZERO,
            Length::Within(time) => time.saturating_sub(self.began.elapsed()),
            Length::Short | Length::Whole => Duration::MAX,
        };
        if left.is_zero() {
            return Ok(Response::Leave);
        }
        let Some(clock) = game.mover_clock() else {
            let chosen =
                self.opponent.choose(game.state.position(), &SearchLimits::default(), &mut |_| {});
            return Ok(chosen.map_or(Response::Leave, |it| Response::untimed(Answer::Move(it))));
        };
        let deadline = self.deadline.unwrap_or(clock.deadline());
        let allowed = deadline.cpu.unwrap_or(deadline.wall);
        let waited = MoveDeadline { wall: lenient(deadline).wall.min(left), ..lenient(deadline) };
        self.stopped_by = match self.engine.think(&game.turn(clock), waited, None) {
            Ok(reply) if reply.time <= allowed => {
                self.times.push(reply.time);
                return Ok(Response::Reply(reply));
            }
            Ok(reply) => Some(StoppedBy::SlowMove { took: reply.time, allowed }),
            // The check's own time ran out first.
            Err(Failure::Fault(Fault::Late, _))
                if left < deadline.wall && self.is_out_of_time() =>
            {
                None
            }
            Err(failure) => Some(StoppedBy::Failure(failure)),
        };
        Ok(Response::Leave)
    }
}

impl AgainstBuiltin<'_> {
    fn is_out_of_time(&self) -> bool {
        matches!(self.length, Length::Within(time) if self.began.elapsed() >= time)
    }
}
