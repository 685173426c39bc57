//! Plays one game between two running engines.

use std::time::Duration;

use agon_protocol::{Answer, Engine, Failure, Fault, Turn};
use agon_record::{Eval, Event, GameId, GameRecord, Reason};
use agon_rules::{Game, Move};

use crate::{Arbiter, Contestant, GameClock, Opening, Verdict};

/// A game that is being played.
#[derive(Debug)]
pub struct LiveGame<'a> {
    /// Which game it is.
    pub id: &'a GameId,
    /// How it began.
    pub opening: &'a Opening,
    /// The board.
    pub arbiter: Arbiter,
    /// The clocks of White and Black.
    pub clocks: [GameClock; 2],
    /// What each turn after the opening's took, and what its mover thought of it.
    pub turns: Vec<(Duration, Option<Eval>)>,
}

/// Plays a game to its end. `watch` sees it before each move, while no clock runs.
///
/// An engine's fault is a result. Only a failure of the machine, or a stop, is an error.
pub fn play(
    event: &Event,
    id: &GameId,
    opening: &Opening,
    contestants: [&Contestant; 2],
    mut engines: [&mut Engine; 2],
    watch: &dyn Fn(&LiveGame),
) -> Result<GameRecord, Failure> {
    let started = jiff::Timestamp::now();
    let clocks = contestants.map(GameClock::of);
    let arbiter = Arbiter::new(event, opening);
    let mut game = LiveGame { id, opening, arbiter, clocks, turns: Vec::new() };
    let mut used = [Duration::ZERO; 2];

    let (verdict, detail) = loop {
        if let Some(verdict) = game.arbiter.verdict() {
            break (verdict, None);
        }
        watch(&game);
        let mover = game.arbiter.position().side_to_move();
        let [white, black] = &mut engines;
        let [engine, opponent] = if mover.index() == 0 { [white, black] } else { [black, white] };
        match game.take_turn(engine, opponent) {
            Ok(time) => used[mover.index()] += time,
            Err(Stopped::Lost(reason, detail)) => break (Verdict::win(!mover, reason), detail),
            Err(Stopped::Failed(failure)) => return Err(failure),
        }
    };
    Ok(GameRecord {
        detail,
        started: Some(started),
        fingerprints: Some(contestants.map(|side| side.fingerprint.clone())),
        seconds: used.map(|time| time.as_micros() as f32 / 1e6),
        ..game.record(&verdict)
    })
}

/// Why a turn brought no move.
enum Stopped {
    Lost(Reason, Option<String>),
    Failed(Failure),
}

impl From<Failure> for Stopped {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Fault(Fault::Late, detail) => Self::Lost(Reason::Time, Some(detail)),
            Failure::Fault(Fault::Memory, detail) => Self::Lost(Reason::Memory, Some(detail)),
            Failure::Fault(Fault::Crash, detail) | Failure::Unfit(detail) => {
                Self::Lost(Reason::Crash, Some(detail))
            }
            Failure::System(_) | Failure::Interrupted => Self::Failed(failure),
        }
    }
}

impl LiveGame<'_> {
    /// Asks the side to move, plays its answer, and returns the time that it took.
    fn take_turn(
        &mut self,
        engine: &mut Engine,
        opponent: &mut Engine,
    ) -> Result<Duration, Stopped> {
        let position = *self.arbiter.position();
        let mover = position.side_to_move().index();
        let limit = self.clocks[mover].limit(&self.clocks);
        let turn =
            Turn { opening: self.opening.position, moves: self.arbiter.moves(), position, limit };
        // A late answer never gets past this line, so lateness is judged before legality.
        let thought = engine.think(&turn, self.clocks[mover].allowance(), Some(opponent))?;

        match submit(&mut self.arbiter, thought.reply.answer) {
            Ok(Some(_)) => {}
            Ok(None) => return Err(Stopped::Lost(Reason::Resign, None)),
            Err(detail) => return Err(Stopped::Lost(Reason::Illegal, Some(detail))),
        }
        self.clocks[mover].charge(thought.time);
        let eval = thought.reply.eval.map(|eval| match eval {
            agon_protocol::Eval::Centi(centi) => Eval::Centi(centi),
            agon_protocol::Eval::Mate(mate) => Eval::Mate { mate },
        });
        self.turns.push((thought.time, eval));
        Ok(thought.time)
    }

    fn record(&self, verdict: &Verdict) -> GameRecord {
        let (from, moves) = (&self.opening.position, self.arbiter.moves());
        let evals = self.turns.iter().map(|(_, eval)| *eval);
        GameRecord {
            score: verdict.count.map(|count| count.score()),
            score_is_lower_bound: verdict.count.is_some_and(|count| !count.is_exact()),
            opening_turns: self.opening.moves.len() as u32,
            micros: self.turns.iter().map(|(time, _)| time.as_micros() as u64).collect(),
            evals: if evals.clone().any(|eval| eval.is_some()) {
                evals.collect()
            } else {
                Vec::new()
            },
            ..GameRecord::new(self.id.clone(), from, moves, verdict.result, verdict.reason)
        }
    }
}

/// Plays an engine's answer: a move, or none for a resignation. The error reads on from its name.
pub fn submit(arbiter: &mut Arbiter, answer: Answer) -> Result<Option<Move>, String> {
    match answer {
        Answer::Move(played) => match arbiter.play(played) {
            Ok(()) => Ok(Some(played)),
            Err(why) => Err(format!("played {played}, but {why}")),
        },
        Answer::Resign => Ok(None),
        Answer::Unreadable(text) => Err(format!("answered `{text}`, which is not a move")),
    }
}
