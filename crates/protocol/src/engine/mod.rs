mod exchange;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use self::exchange::Exchange;
use crate::{
    Allowance, Failure, Fault, Reply, Spec, Stop, Transcript, Turn,
    dialect::{Dialect, Request, Script},
    keeper::Keeper,
    pipes::Pipes,
    stopwatch::Stopwatch,
};

/// How long an engine may take to finish speaking after its move, or to exit after `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// After a move this long, the opponent is paused before the next. Pausing costs more than the
/// whole of a much shorter move, which has nothing to lose to the opponent anyway.
const WORTH_A_PAUSE: Duration = Duration::from_millis(2);

/// An engine's answer to a turn.
#[derive(Clone, Debug)]
pub struct Thought {
    /// What it said.
    pub reply: Reply,
    /// The time that it is charged.
    pub time: Duration,
}

/// A running engine. Dropping it kills its whole process tree.
pub struct Engine {
    spec: Arc<Spec>,
    stop: Stop,
    dialect: Box<dyn Dialect>,
    script: Script,
    pipes: Option<Pipes>,
    keeper: Keeper,
    transcript: Transcript,
    has_played: bool,
    last_move: Duration,
}

impl Engine {
    /// Starts the keeper, but not yet the engine.
    pub fn new(spec: Arc<Spec>, stop: Stop) -> Result<Self, Failure> {
        Ok(Self {
            dialect: spec.protocol.dialect(&spec.setup),
            keeper: Keeper::start(&spec.agon)?,
            spec,
            stop,
            script: Script::default(),
            pipes: None,
            transcript: Transcript::default(),
            has_played: false,
            last_move: Duration::ZERO,
        })
    }

    /// Starts the program, greets it and sets its options.
    pub fn start(&mut self) -> Result<(), Failure> {
        self.ask(Request::Start, &mut Exchange::within(self.spec.startup))
    }

    /// Readies the engine for a game, off the clock, and begins that game's transcript.
    pub fn new_game(&mut self) -> Result<(), Failure> {
        if std::mem::replace(&mut self.has_played, true) {
            self.read_errors();
            self.transcript.clear();
        }
        self.ask(Request::NewGame, &mut Exchange::within(self.spec.startup))
    }

    /// Asks for a move. The `opponent` is paused meanwhile.
    pub fn think(
        &mut self,
        turn: &Turn,
        allowance: Allowance,
        mut opponent: Option<&mut Engine>,
    ) -> Result<Thought, Failure> {
        if let Some(opponent) = opponent.take_if(|_| self.last_move >= WORTH_A_PAUSE) {
            opponent.pause();
        }
        let mut exchange = Exchange::within(self.spec.startup).for_move(allowance, opponent);
        self.ask(Request::Move(turn), &mut exchange)?;
        let thought =
            exchange.thought.ok_or_else(|| Failure::Fault(Fault::Crash, "gave no move".into()))?;
        self.last_move = thought.time;
        Ok(thought)
    }

    /// Stops the whole process tree until it is next asked something.
    pub fn pause(&mut self) {
        self.keeper.pause();
    }

    /// Tells the engine to exit, without waiting for it.
    pub fn quit(&mut self) {
        if self.ask(Request::Quit, &mut Exchange::within(Duration::ZERO)).is_ok()
            && let Some(pipes) = &mut self.pipes
        {
            pipes.close_input();
        }
    }

    /// After [`Engine::quit`] at the time `since`, gives the engine a moment to exit, and says
    /// whether it did. What it still says goes into the transcript.
    pub fn exits(&mut self, since: Instant) -> bool {
        let Some(pipes) = &mut self.pipes else { return true };
        let watch = Stopwatch::start(GRACE);
        while pipes.broken().is_none() && since.elapsed() < GRACE && !self.stop.is_raised() {
            pipes.discard_stale(&mut self.transcript);
            if pipes.wait(watch.next_wait(), &mut self.transcript).is_err() {
                break;
            }
        }
        pipes.discard_stale(&mut self.transcript);
        pipes.broken().is_some()
    }

    /// The exchange of the current game, and of the handshake if this is the first.
    pub fn transcript(&mut self) -> &Transcript {
        self.read_errors();
        &self.transcript
    }

    fn read_errors(&mut self) {
        if let Some(pipes) = &mut self.pipes {
            pipes.read_errors(&mut self.transcript);
        }
    }
}
