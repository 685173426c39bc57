//! Has an engine play a few moves against a random player, and checks that its moves are legal and
//! in time.

use std::time::Duration;

use agon_engines::Builtin;
use agon_model::{GameEnd, Reason, units::roughly};
use agon_protocol::{Answer, Engine, Failure, Player, SearchLimits};
use agon_rules::Color;

use super::{
    result::{CheckResult, Grade},
    test_clock::{lenient, test_clock, test_time},
};
use crate::{
    game_loop::{Responder, Response, RunningGame},
    plan::Plan,
    resolved_engine::ResolvedEngine,
};

/// The number of moves that the engine makes with each colour.
const MOVES_PER_COLOR: usize = 3;

/// Has `engine` play a few moves as `color`, starting from the event's first opening.
///
/// An illegal or slow move is returned as a bad result. A failure such as a crash is returned as an
/// error, since the engine cannot be checked any further.
pub fn play_test_game(
    plan: &Plan,
    resolved: &ResolvedEngine,
    engine: &mut Engine,
    color: Color,
) -> Result<CheckResult, Failure> {
    let clocks = Color::ALL.map(|side| (side == color).then(|| test_clock(resolved)));
    let mut game = RunningGame::new(&plan.event, &plan.book.get(0), clocks);
    let random = Builtin::Random.player(1);
    let mut responder = AgainstRandom { engine, random, times: Vec::new(), stopped_by: None };
    let end = game.play(&mut responder)?;

    let tells_time = resolved.config.protocol.abilities().tells_time;
    let position = game.state.position();
    let fault = match (responder.stopped_by, end) {
        (Some(StoppedBy::Failure(failure)), _) => return Err(failure),
        (Some(StoppedBy::SlowMove { took, allowed }), _) => {
            let (took, allowed) = (roughly(took), roughly(allowed));
            let remedy = match tells_time {
                true => "it must watch its clock, or be given more `time` or `margin`",
                false => {
                    "it cannot be told its time, so give it more `time`, or clock = \"cpu\" if \
                     the machine is busy"
                }
            };
            format!("took {took} over a move, and had {allowed} with its margin; {remedy}")
        }
        (None, Some(GameEnd { reason: Reason::Illegal, detail: Some(why), .. })) => {
            format!("{why}; the position was {position}")
        }
        (None, Some(GameEnd { reason: Reason::Resign, .. })) => {
            format!("resigns at once, in {position}")
        }
        (None, _) => {
            let slowest = roughly(responder.times.into_iter().max().unwrap_or_default());
            let time = test_time(resolved);
            let untold = if tells_time { "" } else { ", which it cannot be told" };
            let text =
                format!("plays legal moves as {color}, in up to {slowest} at {time}{untold}");
            return Ok(CheckResult { grade: Grade::Good, text });
        }
    };
    Ok(CheckResult { grade: Grade::Bad, text: format!("as {color}, {fault}") })
}

/// The engine answers for the side that has a clock, and a random player for the other.
struct AgainstRandom<'a> {
    engine: &'a mut Engine,
    random: Box<dyn Player>,
    /// The time of each of the engine's moves.
    times: Vec<Duration>,
    stopped_by: Option<StoppedBy>,
}

/// Why the test game was stopped early.
enum StoppedBy {
    SlowMove { took: Duration, allowed: Duration },
    Failure(Failure),
}

impl Responder for AgainstRandom<'_> {
    fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure> {
        if self.times.len() == MOVES_PER_COLOR {
            return Ok(Response::Leave);
        }
        let Some(clock) = game.mover_clock() else {
            let chosen =
                self.random.choose(game.state.position(), &SearchLimits::default(), &mut |_| {});
            return Ok(chosen.map_or(Response::Leave, |it| Response::untimed(Answer::Move(it))));
        };
        let deadline = clock.deadline();
        let allowed = deadline.cpu.unwrap_or(deadline.wall);
        self.stopped_by = match self.engine.think(&game.turn(clock), lenient(deadline), None) {
            Ok(reply) if reply.time <= allowed => {
                self.times.push(reply.time);
                return Ok(Response::Reply(reply));
            }
            Ok(reply) => Some(StoppedBy::SlowMove { took: reply.time, allowed }),
            Err(failure) => Some(StoppedBy::Failure(failure)),
        };
        Ok(Response::Leave)
    }
}
