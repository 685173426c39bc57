//! Carries one request to an engine's process, and waits for the end of the exchange.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use agon_process::{Keeper, Pipes, ProcessEnd, Speaker, StopFlag, Transcript};

use crate::{
    engine_config::EngineConfig,
    failure::{Failure, Fault},
    referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request},
    stopwatch::{MoveDeadline, Stopwatch},
    turn::{Reply, TimedReply},
};

/// How long an engine may take to finish its output after its move, or to exit after `quit`.
pub const GRACE: Duration = Duration::from_secs(1);
/// If an engine has been answering at once, its opponent is paused only after it thinks this long.
/// It is longer than a kernel tick, since a shorter timer is slow to set.
const PAUSE_AFTER: Duration = Duration::from_millis(5);

/// An engine's process, joined to the referee's side of its dialect.
pub struct Connection {
    pub config: Arc<EngineConfig>,
    pub stop: StopFlag,
    dialect: Box<dyn RefereeSide>,
    actions: ActionQueue,
    pub pipes: Option<Pipes>,
    pub keeper: Keeper,
    pub transcript: Transcript,
}

/// The state of one request and its answer.
pub struct Exchange<'a> {
    watch: Stopwatch,
    /// The time for the move, if one is asked for.
    deadline: Option<MoveDeadline>,
    /// The processor time used before the clock started, and the wall time of the next check on it.
    cpu: Option<(Duration, Duration)>,
    opponent: Option<&'a mut Keeper>,
    pub timed_reply: Option<TimedReply>,
    is_out_of_time: bool,
}

impl<'a> Exchange<'a> {
    pub fn within(limit: Duration) -> Self {
        Self {
            watch: Stopwatch::start(limit),
            deadline: None,
            cpu: None,
            opponent: None,
            timed_reply: None,
            is_out_of_time: false,
        }
    }

    pub fn for_move(self, deadline: MoveDeadline, opponent: Option<&'a mut Keeper>) -> Self {
        Self { deadline: Some(deadline), opponent, ..self }
    }
}

impl Connection {
    /// Starts the keeper, but not yet the engine.
    pub fn new(config: Arc<EngineConfig>, stop: StopFlag) -> Result<Self, Failure> {
        Ok(Self {
            dialect: config.protocol.referee_side(&config.setup),
            keeper: Keeper::start(&config.agon)?,
            config,
            stop,
            actions: ActionQueue::default(),
            pipes: None,
            transcript: Transcript::default(),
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
        while !self.perform(exchange)? {
            self.listen(exchange)?;
        }
        Ok(())
    }

    /// Does what the dialect asked for, and says whether the exchange is over.
    fn perform(&mut self, exchange: &mut Exchange) -> Result<bool, Failure> {
        while let Some(action) = self.actions.next_action() {
            match (action, &mut self.pipes) {
                (Action::Spawn, _) => {
                    // The old pipes are closed first, so that their descriptors are free for the new ones.
                    self.pipes = None;
                    self.pipes = Some(self.keeper.spawn(&self.config.launch)?);
                }
                (Action::Send(text), Some(pipes)) => {
                    pipes.send(&text);
                    self.transcript.add(exchange.watch.last_lap_end(), Speaker::Agon, &text);
                }
                (Action::CloseInput, Some(pipes)) => pipes.close_input(),
                (Action::Kill, Some(pipes)) => {
                    pipes.read_errors(&mut self.transcript);
                    self.keeper.kill();
                    self.pipes = None;
                }
                (Action::Send(_) | Action::CloseInput | Action::Kill, None) => {}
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
        exchange.cpu = deadline.cpu.map(|limit| (self.keeper.processor_time(), limit));
        exchange.watch = Stopwatch::start(deadline.wall);
    }

    fn stop_clock(&mut self, reply: Reply, exchange: &mut Exchange) -> Result<(), Failure> {
        let time = self.processor_time(exchange)?.unwrap_or(exchange.watch.used());
        exchange.timed_reply = Some(TimedReply { reply, time });
        exchange.watch.end_within(GRACE);
        Ok(())
    }

    /// The processor time of this move, if that is what is charged and it is within its limit.
    fn processor_time(&mut self, exchange: &mut Exchange) -> Result<Option<Duration>, Failure> {
        let limit = exchange.deadline.and_then(|deadline| deadline.cpu);
        let (Some((before, next_check)), Some(limit)) = (&mut exchange.cpu, limit) else {
            return Ok(None);
        };
        let used = self.keeper.processor_time().saturating_sub(*before);
        if used > limit {
            let detail = format!("used more than {} of processor time", seconds(limit));
            return Err(Failure::Fault(Fault::Late, detail));
        }
        *next_check = exchange.watch.used() + (limit - used).max(PAUSE_AFTER);
        Ok(Some(used))
    }

    /// Waits until the dialect has heard something.
    fn listen(&mut self, exchange: &mut Exchange) -> Result<(), Failure> {
        loop {
            let Some(pipes) = &mut self.pipes else {
                return self.report_end(EngineOutput::Crash, exchange);
            };
            if let Some(line) = pipes.lines.next_line() {
                self.transcript.add(exchange.watch.last_lap_end(), Speaker::Engine, &line);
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
            let mut wait = if was_broken { Duration::ZERO } else { exchange.watch.next_wait() };
            exchange.is_out_of_time = exchange.watch.next_wait().is_zero();
            if exchange.opponent.is_some() {
                wait = wait.min(PAUSE_AFTER);
            }
            let grew = pipes.wait(wait, &mut self.transcript)?;
            exchange.watch.lap(wait, Instant::now());
            if was_broken && !grew {
                return self.report_end(EngineOutput::Crash, exchange);
            }
            let used = exchange.watch.used();
            if let Some(opponent) = exchange.opponent.take_if(|_| used >= PAUSE_AFTER) {
                opponent.pause();
            }
            let is_thinking = exchange.timed_reply.is_none();
            if is_thinking && exchange.cpu.is_some_and(|(_, next_check)| used >= next_check) {
                self.processor_time(exchange)?;
            }
        }
    }

    /// Tells the dialect that the process ended or timed out. That is a fault, unless the dialect
    /// goes on.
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
        let (fault, detail) = match (cause, broken) {
            (Some(end @ ProcessEnd::Memory { .. }), _) => (Fault::Memory, end.to_string()),
            (Some(end), _) => (Fault::Crash, end.to_string()),
            (None, Some(pipe)) => (Fault::Crash, format!("closed its {pipe}")),
            (None, None) => {
                let limit = seconds(exchange.watch.used());
                (Fault::Late, format!("did not send {awaited} within {limit}"))
            }
        };
        Err(Failure::Fault(fault, detail))
    }
}

fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}
