//! Sends a request to an engine's process and reads the answer, or detects a crash or a timeout.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_process::{Keeper, Limits, Pipes, ProcessEnd, Speaker, StopFlag, Transcript};

use crate::{
    cpu_clock::CpuClock,
    engine_config::EngineConfig,
    failure::{Failure, Fault, seconds},
    input_history::InputHistory,
    opponent_pause::OpponentPause,
    referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request},
    sandbox_hint::sandbox_hint,
    stopwatch::{MoveDeadline, Stopwatch},
    turn::{Reply, TimedReply},
};

/// How long an engine may take to finish its output after its move, or to exit after `quit`.
pub const GRACE_PERIOD: Duration = Duration::from_secs(1);

/// An engine's process, and the state machine of the dialect in which agon talks to it.
pub struct EngineConnection {
    pub stop: StopFlag,
    pub dialect: Box<dyn RefereeSide>,
    actions: ActionQueue,
    /// `None` until the program is started, and after it has been killed.
    pub pipes: Option<Pipes>,
    pub keeper: Keeper,
    pub transcript: Transcript,
    pub input: InputHistory,
    /// This is dropped last, so that a working copy outlasts the engine's processes.
    pub config: Arc<EngineConfig>,
}

/// The state of one request and its answer.
pub struct Exchange<'a> {
    began: Instant,
    stopwatch: Stopwatch,
    /// The time limit for the move. `None` if the request is not for a move.
    deadline: Option<MoveDeadline>,
    /// Runs during a move that is charged by processor time.
    cpu_clock: Option<CpuClock>,
    opponent_pause: OpponentPause<'a>,
    /// The engine's move, once it has been read.
    pub timed_reply: Option<TimedReply>,
    /// Whether the time is up, and the last check for output has been made.
    is_out_of_time: bool,
}

impl<'a> Exchange<'a> {
    /// An exchange that must be over within `limit`.
    pub fn within(limit: Duration) -> Self {
        let stopwatch = Stopwatch::start(limit);
        Self {
            began: stopwatch.last_lap_end(),
            stopwatch,
            deadline: None,
            cpu_clock: None,
            opponent_pause: OpponentPause::default(),
            timed_reply: None,
            is_out_of_time: false,
        }
    }

    /// Makes this the exchange for a move. `deadline` replaces the limit when the dialect starts
    /// the engine's clock.
    pub fn for_move(self, deadline: MoveDeadline, opponent_pause: OpponentPause<'a>) -> Self {
        Self { deadline: Some(deadline), opponent_pause, ..self }
    }
}

impl EngineConnection {
    /// Starts the engine's [`Keeper`] process, but not yet the engine.
    pub fn new(
        config: Arc<EngineConfig>,
        default_limits: Limits,
        stop: StopFlag,
    ) -> Result<Self, Failure> {
        Ok(Self {
            dialect: config.protocol.referee_side(&config.setup),
            keeper: Keeper::start(&config.agon, default_limits)?,
            config,
            stop,
            actions: ActionQueue::default(),
            pipes: None,
            transcript: Transcript::default(),
            input: InputHistory::default(),
        })
    }

    /// Sends `request`, and returns when the dialect says that the exchange is over.
    pub fn ask(&mut self, request: Request, exchange: &mut Exchange) -> Result<(), Failure> {
        self.keeper.resume();
        if let Some(pipes) = &mut self.pipes {
            pipes.discard_stale(&mut self.transcript);
        }
        self.actions.clear();
        self.dialect.request(request, &mut self.actions);
        while !self.perform_actions(exchange)? {
            self.read_next_output(exchange)?;
        }
        Ok(())
    }

    /// Performs the actions that the dialect has queued, and returns whether the exchange is over.
    fn perform_actions(&mut self, exchange: &mut Exchange) -> Result<bool, Failure> {
        while let Some(action) = self.actions.next_action() {
            match (action, &mut self.pipes) {
                (Action::Spawn, _) => {
                    // The old pipes are closed first, so that their descriptors are free for the
                    // new ones.
                    self.pipes = None;
                    self.input.begin_process();
                    self.pipes = Some(self.keeper.spawn(&self.config.launch)?);
                }
                (Action::Send(text), Some(pipes)) => {
                    pipes.send(&text);
                    self.input.add(&text);
                    self.transcript.add(exchange.stopwatch.last_lap_end(), Speaker::Agon, &text);
                }
                (Action::CloseInput, Some(pipes)) => pipes.close_input(),
                (Action::Kill, Some(pipes)) => {
                    pipes.read_errors(&mut self.transcript);
                    self.keeper.kill();
                    self.pipes = None;
                }
                (Action::Send(_) | Action::CloseInput | Action::Kill, None) => {}
                (Action::Note(text), _) => {
                    self.transcript.add(exchange.stopwatch.last_lap_end(), Speaker::Note, text);
                }
                (Action::Wait(time), _) => thread::sleep(time),
                (Action::StartClock, _) => self.start_clock(exchange),
                (Action::Answer(reply), _) => self.stop_clock(reply, exchange)?,
                (Action::Charge, _) => {
                    if let Some(timed_reply) = exchange.timed_reply.take() {
                        self.stop_clock(timed_reply.reply, exchange)?;
                    }
                }
                (Action::Refuse(why), _) => return Err(Failure::Unfit(why)),
                (Action::Fail(why), _) => return Err(Failure::Fault(Fault::Crash, why)),
                (Action::Done, _) => return Ok(true),
            }
        }
        Ok(false)
    }

    fn start_clock(&mut self, exchange: &mut Exchange) {
        let Some(deadline) = exchange.deadline else { return };
        exchange.cpu_clock = deadline.cpu.map(|limit| CpuClock::start(limit, &mut self.keeper));
        exchange.stopwatch = Stopwatch::start(deadline.wall);
    }

    fn stop_clock(&mut self, reply: Reply, exchange: &mut Exchange) -> Result<(), Failure> {
        let elapsed = exchange.stopwatch.used();
        let time = match &mut exchange.cpu_clock {
            Some(clock) => clock.measure(elapsed, &mut self.keeper)?,
            None => elapsed,
        };
        exchange.timed_reply = Some(TimedReply { reply, time });
        exchange.stopwatch.end_within(GRACE_PERIOD);
        Ok(())
    }

    /// Waits for the engine's next line, its exit or its timeout, and passes that to the dialect.
    /// An unfinished line ends the wait only if the dialect acts on it.
    fn read_next_output(&mut self, exchange: &mut Exchange) -> Result<(), Failure> {
        loop {
            let Some(pipes) = &mut self.pipes else {
                return self.report_end(EngineOutput::Crash, exchange);
            };
            if let Some(line) = pipes.lines.next_line() {
                self.transcript.add(exchange.stopwatch.last_lap_end(), Speaker::Engine, &line);
                self.dialect.read_output(EngineOutput::Line(&line), &mut self.actions);
                return Ok(());
            }
            if let Some(start) = pipes.lines.unfinished() {
                self.dialect.read_output(EngineOutput::Unfinished(&start), &mut self.actions);
                if !self.actions.is_empty() {
                    return Ok(());
                }
            }
            if self.stop.is_raised() {
                return Err(Failure::Interrupted);
            }
            if exchange.is_out_of_time {
                return self.report_end(EngineOutput::Silence, exchange);
            }

            let was_broken = pipes.broken().is_some();
            let wait = if was_broken { Duration::ZERO } else { exchange.stopwatch.next_wait() };
            exchange.is_out_of_time = exchange.stopwatch.next_wait().is_zero();
            let wait = exchange.opponent_pause.limit_wait(wait);
            let has_new_output = pipes.wait(wait, &mut self.transcript)?;
            exchange.stopwatch.lap(wait, Instant::now());
            if was_broken && !has_new_output {
                return self.report_end(EngineOutput::Crash, exchange);
            }
            let used = exchange.stopwatch.used();
            exchange.opponent_pause.pause_if_due(used);
            let is_thinking = exchange.timed_reply.is_none();
            if is_thinking
                && let Some(clock) = &mut exchange.cpu_clock
                && clock.is_check_due(used)
            {
                clock.measure(used, &mut self.keeper)?;
            }
        }
    }

    /// Tells the dialect that the process has ended or timed out. If the dialect then queues no
    /// action, returns a [`Failure::Fault`] that says what the engine did.
    fn report_end(&mut self, end: EngineOutput, exchange: &Exchange) -> Result<(), Failure> {
        let last = self.pipes.as_ref().and_then(|pipes| pipes.lines.unfinished());
        if let Some(last) = &last {
            self.transcript.add(Instant::now(), Speaker::Engine, &format!("{last} [no line end]"));
        }
        let broken = self.pipes.as_ref().and_then(Pipes::broken);
        let cause = self.keeper.end(broken.is_some());
        if self.stop.is_raised() {
            return Err(Failure::Interrupted);
        }
        let awaited = self.dialect.awaited();
        let exit = EngineOutput::Exit(last.as_deref().unwrap_or_default());
        let has_exited = broken.is_some() && cause == Some(ProcessEnd::Exit(0));
        self.dialect.read_output(if has_exited { exit } else { end }, &mut self.actions);
        if !self.actions.is_empty() {
            return Ok(());
        }
        let (fault, mut detail) = match (cause, broken) {
            (Some(ProcessEnd::Overrun(overrun)), _) => return Err(overrun.into()),
            (Some(end), _) => (Fault::Crash, end.to_string()),
            (None, Some(pipe)) => (Fault::Crash, format!("closed its {pipe}")),
            (None, None) => {
                let limit = seconds(exchange.stopwatch.used());
                let key = if exchange.deadline.is_none() { ", which `startup` allows" } else { "" };
                (Fault::Late, format!("did not send {awaited} within {limit}{key}"))
            }
        };
        if self.config.launch.sandbox.is_some() {
            self.pipes.iter_mut().for_each(|pipes| pipes.read_errors(&mut self.transcript));
            let (refusals, errors) = (self.keeper.refusals(), self.transcript.errors());
            let hint = sandbox_hint(refusals, exchange.began.elapsed(), &errors, cause);
            detail.extend(hint.map(|hint| format!("; {hint}")));
        }
        Err(Failure::Fault(fault, detail))
    }
}
