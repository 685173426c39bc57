//! A running engine: start it, ask it for moves, pause it and stop it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use agon_process::{Limits, Overrun, StopFlag, Transcript};

use crate::{
    connection::{EngineConnection, Exchange, GRACE_PERIOD},
    dialect::option_lines::OfferedOptions,
    engine_config::EngineConfig,
    failure::{Failure, Fault},
    input_history::InputHistory,
    opponent_pause::OpponentPause,
    referee_side::Request,
    stopwatch::{MoveDeadline, Stopwatch},
    turn::{TimedReply, Turn},
};

/// A running engine. Dropping it kills its whole process tree.
pub struct Engine {
    connection: EngineConnection,
    has_played: bool,
    previous_move_time: Duration,
}

impl Engine {
    /// Starts the engine's [`Keeper`](agon_process::Keeper) process, but not yet the engine. In a
    /// sandbox, the engine has `default_limits` in place of those that `config` lacks.
    pub fn new(
        config: Arc<EngineConfig>,
        default_limits: Limits,
        stop: StopFlag,
    ) -> Result<Self, Failure> {
        Ok(Self {
            connection: EngineConnection::new(config, default_limits, stop)?,
            has_played: false,
            previous_move_time: Duration::ZERO,
        })
    }

    /// Starts the program, does the dialect's handshake and sets the options.
    pub fn start(&mut self) -> Result<(), Failure> {
        let mut exchange = Exchange::within(self.connection.config.startup);
        self.connection.ask(Request::Start, &mut exchange)
    }

    /// Prepares the engine for a game, and begins that game's transcript. The time that this takes
    /// is not charged to the engine.
    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.new_game_with(&[])
    }

    /// Like [`Engine::new_game`], but first sets `options`.
    pub fn new_game_with(&mut self, options: &[(String, String)]) -> Result<(), Failure> {
        if std::mem::replace(&mut self.has_played, true) {
            self.read_errors();
            self.connection.transcript.clear();
        }
        self.connection.input.begin_game();
        let mut exchange = Exchange::within(self.connection.config.startup);
        self.connection.ask(Request::NewGame(options), &mut exchange)
    }

    /// Asks for a move. The `opponent` is paused while the engine thinks, unless the move is very
    /// fast.
    pub fn think(
        &mut self,
        turn: &Turn,
        deadline: MoveDeadline,
        opponent: Option<&mut Engine>,
    ) -> Result<TimedReply, Failure> {
        let opponent = opponent.map(|engine| &mut engine.connection.keeper);
        let opponent_pause = OpponentPause::begin(opponent, self.previous_move_time);
        let mut exchange =
            Exchange::within(self.connection.config.startup).for_move(deadline, opponent_pause);
        self.connection.ask(Request::Move(turn), &mut exchange)?;
        let timed_reply = exchange
            .timed_reply
            .ok_or_else(|| Failure::Fault(Fault::Crash, "gave no move".into()))?;
        self.previous_move_time = timed_reply.time;
        Ok(timed_reply)
    }

    /// Pauses the engine's whole process tree until the next request.
    pub fn pause(&mut self) {
        self.connection.keeper.pause();
    }

    /// The limit that the engine is past, or has been killed for. Only an engine with a limit on
    /// processes or disk is checked, since those are how it could make another engine fail.
    pub fn overrun(&mut self) -> Option<Overrun> {
        let Limits { processes, disk, .. } = self.limits();
        processes.or(disk).and_then(|_| self.connection.keeper.overrun())
    }

    /// The limits on its process tree.
    pub fn limits(&self) -> Limits {
        self.connection.keeper.limits_of(&self.connection.config.launch)
    }

    /// Tells the engine to exit and closes its input, but does not wait for the exit.
    pub fn quit(&mut self) {
        if self.connection.ask(Request::Quit, &mut Exchange::within(Duration::ZERO)).is_ok()
            && let Some(pipes) = &mut self.connection.pipes
        {
            pipes.close_input();
        }
    }

    /// Waits for the engine to exit, and returns whether it did. A closed pipe counts as an exit.
    /// The wait times out one second after `since`, the time when [`Engine::quit`] was called.
    /// The engine's last output goes into the transcript.
    pub fn exits(&mut self, since: Instant) -> bool {
        let Some(pipes) = &mut self.connection.pipes else { return true };
        let watch = Stopwatch::start(GRACE_PERIOD);
        while pipes.broken().is_none()
            && since.elapsed() < GRACE_PERIOD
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

    /// The lines that were exchanged in the current game. The first game's transcript also has the
    /// handshake.
    pub fn transcript(&mut self) -> &Transcript {
        self.read_errors();
        &self.connection.transcript
    }

    /// The options that the engine has offered, if its dialect has options.
    pub fn offered_options(&self) -> Option<&OfferedOptions> {
        self.connection.dialect.offered_options()
    }

    /// What the engine's present process has been sent.
    pub fn input(&self) -> &InputHistory {
        &self.connection.input
    }

    /// The settings with which it was started.
    pub fn config(&self) -> &EngineConfig {
        &self.connection.config
    }

    fn read_errors(&mut self) {
        if let Some(pipes) = &mut self.connection.pipes {
            pipes.read_errors(&mut self.connection.transcript);
        }
    }
}
