//! A running engine: start it, ask it for moves, pause it and stop it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use agon_process::{StopFlag, Transcript};

use crate::{
    connection::{Connection, Exchange, GRACE},
    engine_config::EngineConfig,
    failure::{Failure, Fault},
    referee_side::Request,
    stopwatch::{MoveDeadline, Stopwatch},
    turn::{TimedReply, Turn},
};

/// If an engine's last move took this long, its opponent is paused before its next. For much
/// shorter moves, a pause would cost more than the move.
const WORTH_A_PAUSE: Duration = Duration::from_millis(2);

/// A running engine. Dropping it kills its whole process tree.
pub struct Engine {
    connection: Connection,
    has_played: bool,
    last_move: Duration,
}

impl Engine {
    /// Starts the keeper, but not yet the engine.
    pub fn new(config: Arc<EngineConfig>, stop: StopFlag) -> Result<Self, Failure> {
        Ok(Self {
            connection: Connection::new(config, stop)?,
            has_played: false,
            last_move: Duration::ZERO,
        })
    }

    /// Starts the program, greets it and sets its options.
    pub fn start(&mut self) -> Result<(), Failure> {
        let mut exchange = Exchange::within(self.connection.config.startup);
        self.connection.ask(Request::Start, &mut exchange)
    }

    /// Readies the engine for a game, off the clock, and begins that game's transcript.
    pub fn new_game(&mut self) -> Result<(), Failure> {
        if std::mem::replace(&mut self.has_played, true) {
            self.read_errors();
            self.connection.transcript.clear();
        }
        let mut exchange = Exchange::within(self.connection.config.startup);
        self.connection.ask(Request::NewGame, &mut exchange)
    }

    /// Asks for a move. The `opponent` is paused meanwhile.
    pub fn think(
        &mut self,
        turn: &Turn,
        deadline: MoveDeadline,
        mut opponent: Option<&mut Engine>,
    ) -> Result<TimedReply, Failure> {
        if let Some(opponent) = opponent.take_if(|_| self.last_move >= WORTH_A_PAUSE) {
            opponent.pause();
        }
        let opponent = opponent.map(|engine| &mut engine.connection.keeper);
        let mut exchange =
            Exchange::within(self.connection.config.startup).for_move(deadline, opponent);
        self.connection.ask(Request::Move(turn), &mut exchange)?;
        let timed_reply = exchange
            .timed_reply
            .ok_or_else(|| Failure::Fault(Fault::Crash, "gave no move".into()))?;
        self.last_move = timed_reply.time;
        Ok(timed_reply)
    }

    /// Stops the whole process tree until it is next asked something.
    pub fn pause(&mut self) {
        self.connection.keeper.pause();
    }

    /// Tells the engine to exit, without waiting for it.
    pub fn quit(&mut self) {
        if self.connection.ask(Request::Quit, &mut Exchange::within(Duration::ZERO)).is_ok()
            && let Some(pipes) = &mut self.connection.pipes
        {
            pipes.close_input();
        }
    }

    /// Gives the engine a moment to exit, counted from the [`Engine::quit`] at `since`. Returns
    /// whether it exited. Its last output goes into the transcript.
    pub fn exits(&mut self, since: Instant) -> bool {
        let Some(pipes) = &mut self.connection.pipes else { return true };
        let watch = Stopwatch::start(GRACE);
        while pipes.broken().is_none()
            && since.elapsed() < GRACE
            && !self.connection.stop.is_raised()
        {
            pipes.discard_stale(&mut self.connection.transcript);
            if pipes.wait(watch.next_wait(), &mut self.connection.transcript).is_err() {
                break;
            }
        }
        pipes.discard_stale(&mut self.connection.transcript);
        pipes.broken().is_some()
    }

    /// The exchange of the current game, and of the handshake if this is the first.
    pub fn transcript(&mut self) -> &Transcript {
        self.read_errors();
        &self.connection.transcript
    }

    fn read_errors(&mut self) {
        if let Some(pipes) = &mut self.connection.pipes {
            pipes.read_errors(&mut self.connection.transcript);
        }
    }
}
