//! Plays one rated game between two running engines, and makes its record.

use agon_model::{Event, GameEnd, GameId, GameRecord, Opening, Reason};
use agon_protocol::{Engine, Failure};
use agon_rules::Color;
use jiff::Timestamp;

use crate::{
    clock::GameClock,
    forfeit::forfeit,
    game_loop::{Responder, Response, RunningGame},
    resolved_engine::ResolvedEngine,
};

/// A callback that receives the game before each move, while no clock is running. The live page is
/// updated through it.
pub type Watcher<'a> = &'a (dyn Fn(&GameId, &RunningGame) + Sync);

/// Plays a game to its end. `resolved` and `engines` each hold White, then Black. An engine that
/// did not get ready is given as its failure.
///
/// If an engine is at fault, it loses the game, and the record is returned as usual. Only a failure
/// of the machine, or an interruption, is an error.
pub fn play(
    event: &Event,
    id: &GameId,
    opening: &Opening,
    resolved: [&ResolvedEngine; 2],
    engines: [Result<&mut Engine, Failure>; 2],
    watch: Watcher,
) -> Result<GameRecord, Failure> {
    let started = Timestamp::now();
    let mut game = RunningGame::new(event, opening, resolved.map(|it| Some(GameClock::of(it))));
    let end = match engines {
        [Ok(white), Ok(black)] => {
            let mut responder = TwoEngines { id, engines: [white, black], watch };
            let end = game.play(&mut responder)?.ok_or(Failure::Interrupted)?;
            unless_overrun(end, responder.engines)?
        }
        [Err(failure), _] => forfeit(Color::White, failure)?,
        [_, Err(failure)] => forfeit(Color::Black, failure)?,
    };

    let fingerprints = Some(resolved.map(|side| side.fingerprint.clone()));
    Ok(GameRecord { fingerprints, ..game.timed_record(id.clone(), end, started) })
}

/// Returns `end`, unless an engine has gone past a limit since it last moved. That engine loses,
/// since it may be why its opponent failed.
fn unless_overrun(end: GameEnd, engines: [&mut Engine; 2]) -> Result<GameEnd, Failure> {
    if matches!(end.reason, Reason::Memory | Reason::Processes | Reason::Disk) {
        return Ok(end);
    }
    let mut sides = Color::ALL.into_iter().zip(engines);
    let culprit = sides.find_map(|(side, engine)| Some((side, engine.overrun()?)));
    culprit.map_or(Ok(end), |(side, overrun)| forfeit(side, overrun.into()))
}

struct TwoEngines<'a, 'e> {
    id: &'a GameId,
    engines: [&'e mut Engine; 2],
    watch: Watcher<'a>,
}

impl Responder for TwoEngines<'_, '_> {
    fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure> {
        (self.watch)(self.id, game);
        let [white, black] = &mut self.engines;
        let [engine, opponent] = match game.mover() {
            Color::White => [white, black],
            Color::Black => [black, white],
        };
        let Some(clock) = game.mover_clock() else { return Ok(Response::Leave) };
        engine.think(&game.turn(clock), clock.deadline(), Some(opponent)).map(Response::Reply)
    }
}
