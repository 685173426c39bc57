//! agon's side of a keeper: it starts the keeper, and sends it requests.

use std::{
    io,
    net::Shutdown,
    os::{
        fd::{AsFd, BorrowedFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::OnceLock,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags},
    process::{Pid, Signal, kill_process, kill_process_group},
};

use super::messages::{KeeperReply, KeeperRequest, KeeperSocket};
use crate::{
    KEEPER_COMMAND,
    guards::Guards,
    launch::{Launch, SpawnError},
    limits::{Limits, Overrun},
    process_end::ProcessEnd,
    refusal::Refusal,
    system::{poll::poll, streams::TheirStreams, wine},
};

/// A timeout is counted in short waits of this length, and not by the clock. So if agon is
/// suspended, the whole suspension uses up only one tick.
const TICK: Duration = Duration::from_millis(100);
/// How long the keeper has to reply to a request.
const REPLY_TIMEOUT_TICKS: u32 = 300;
/// How long to wait for the keeper to report that the engine has ended.
const EXIT_TIMEOUT_TICKS: u32 = 10;

/// What the sandbox is made of on this machine. `agon` is the path of this program.
pub fn guards(agon: &Path) -> io::Result<Guards> {
    static GUARDS: OnceLock<Guards> = OnceLock::new();
    if let Some(known) = GUARDS.get() {
        return Ok(*known);
    }
    match Keeper::start(agon, Limits::default())?.ask(&KeeperRequest::Probe, &[]) {
        Some(KeeperReply::Probed(guards)) => Ok(*GUARDS.get_or_init(|| guards)),
        _ => Err(io::Error::other("a keeper did not start")),
    }
}

/// A running keeper. Dropping this kills the engine's whole process tree.
#[derive(Debug)]
pub struct Keeper {
    agon: PathBuf,
    /// The limits on a sandboxed program, where its own settings have none.
    default_limits: Limits,
    process: Child,
    socket: KeeperSocket,
    /// The engine that was started last.
    engine: Option<Pid>,
    /// How that engine ended, once that is known.
    end: Option<ProcessEnd>,
    is_paused: bool,
    /// Whether the keeper has exited, or has stopped answering.
    is_lost: bool,
}

impl Keeper {
    /// Starts a keeper, with no engine yet. `agon` is the path of this program. A sandboxed engine
    /// will have `default_limits` in place of those that it lacks.
    pub fn start(agon: &Path, default_limits: Limits) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_write_timeout(Some(TICK * REPLY_TIMEOUT_TICKS))?;
        let process = Command::new(agon)
            .arg0("agon")
            .arg(KEEPER_COMMAND)
            // Engines must not inherit the password of the queue's PostgreSQL database.
            .env_remove("PGPASSWORD")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // In a process group of its own, the keeper survives a signal to agon's group, and so
            // can still kill the engine.
            .process_group(0)
            .spawn()?;
        let socket = KeeperSocket::new(ours);
        Ok(Self {
            agon: agon.into(),
            default_limits,
            process,
            socket,
            engine: None,
            end: None,
            is_paused: false,
            is_lost: false,
        })
    }

    /// The limits that a program has if it is started with `launch`.
    pub fn limits_of(&self, launch: &Launch) -> Limits {
        launch.limits.or(launch.sandbox.as_ref().map_or(Limits::default(), |_| self.default_limits))
    }

    /// Like [`Keeper::spawn`], with these standard streams.
    pub(crate) fn spawn_with(
        &mut self,
        launch: &Launch,
        streams: TheirStreams,
    ) -> Result<(), SpawnError> {
        wine::start_server_for(launch);
        let guards = launch.sandbox.as_ref().map(|_| guards(&self.agon)).transpose()?;
        let launch = Launch { limits: self.limits_of(launch), ..launch.clone() };
        let streams = streams.each_ref().map(AsFd::as_fd);
        let reply =
            self.ask(&KeeperRequest::Spawn(launch.into(), guards.unwrap_or_default()), &streams);
        if let Some(ProcessEnd::Overrun(overrun)) = self.end {
            return Err(SpawnError::Overrun(overrun));
        }
        self.end = None;
        match reply {
            Some(KeeperReply::Started(pid)) => self.engine = Pid::from_raw(pid),
            Some(KeeperReply::ProgramError(why)) => return Err(SpawnError::Program(why)),
            Some(KeeperReply::SystemError(why)) => return Err(io::Error::other(why).into()),
            // The keeper did not answer. The engine is blamed, since one of its earlier processes
            // may have killed the keeper.
            _ if self.engine.is_some() => {
                return Err(SpawnError::Program(ProcessEnd::KeeperLost.to_string()));
            }
            _ => return Err(io::Error::other("the engine's keeper did not start").into()),
        }
        Ok(())
    }

    /// Kills the engine's process tree. The keeper keeps running, and can start another engine.
    pub fn kill(&mut self) {
        // If the keeper is lost, the next spawn reports that.
        if self.socket.send(&KeeperRequest::Kill, &[]).is_ok() {
            self.end.get_or_insert(ProcessEnd::Abnormal(libc::SIGKILL));
        }
    }

    /// Pauses the engine's process tree until [`Keeper::resume`].
    pub fn pause(&mut self) {
        if !self.is_paused && !self.is_lost {
            self.is_paused = self.socket.send(&KeeperRequest::Pause, &[]).is_ok();
        }
    }

    /// Lets a paused engine run again. Waits for the keeper's reply, so that the engine's clock is
    /// not started while the engine is still paused.
    pub fn resume(&mut self) {
        if std::mem::take(&mut self.is_paused) {
            self.ask(&KeeperRequest::Resume, &[]);
        }
    }

    /// The processor time of every process that has run under this keeper.
    pub fn processor_time(&mut self) -> Duration {
        match self.ask(&KeeperRequest::Measure, &[]) {
            Some(KeeperReply::Measured(time)) => time,
            _ => Duration::ZERO,
        }
    }

    /// Checks the engine's limits now, and returns the one that it is past or was killed for.
    pub fn overrun(&mut self) -> Option<Overrun> {
        self.ask(&KeeperRequest::Check, &[]);
        if let Some(ProcessEnd::Overrun(overrun)) = self.end { Some(overrun) } else { None }
    }

    /// The last few things that the sandbox has refused.
    pub fn refusals(&mut self) -> Vec<Refusal> {
        match self.ask(&KeeperRequest::ListRefusals, &[]) {
            Some(KeeperReply::Refusals(refusals)) => refusals,
            _ => Vec::new(),
        }
    }

    /// How the engine ended, or `None` if no end is known. If the caller has reason to think that
    /// the engine is ending (`is_expected`), this waits up to a second for the keeper's report.
    pub fn end(&mut self, is_expected: bool) -> Option<ProcessEnd> {
        if self.end.is_none() {
            self.receive(if is_expected { EXIT_TIMEOUT_TICKS } else { 0 });
        }
        // When the machine shuts down, the engine may get one of these signals just before agon
        // does, and would then seem to have crashed. The sleep gives agon time to receive the
        // signal too. The exit codes stand for the same signals: a shell or Java exits with 128
        // plus the signal's number.
        if let Some(
            ProcessEnd::Abnormal(libc::SIGTERM | libc::SIGINT | libc::SIGHUP)
            | ProcessEnd::Exit(129 | 130 | 143),
        ) = self.end
        {
            std::thread::sleep(2 * TICK);
        }
        self.end.or(self.is_lost.then_some(ProcessEnd::KeeperLost))
    }

    /// Sends a request and waits for its reply. A keeper that does not answer is killed, with its
    /// engine.
    fn ask(&mut self, request: &KeeperRequest, descriptors: &[BorrowedFd]) -> Option<KeeperReply> {
        if !self.is_lost && self.socket.send(request, descriptors).is_ok() {
            while let Some(reply) = self.receive(REPLY_TIMEOUT_TICKS) {
                if !matches!(reply, KeeperReply::Ended(_)) {
                    return Some(reply);
                }
            }
        }
        self.kill_by_force();
        None
    }

    /// The keeper's next message. Returns `None` if none comes within `ticks`, or the socket fails.
    fn receive(&mut self, mut ticks: u32) -> Option<KeeperReply> {
        loop {
            if let Some(reply) = self.socket.next_message().ok()? {
                if let KeeperReply::Ended(end) = reply {
                    self.end = Some(end);
                }
                return Some(reply);
            }
            let mut socket = [PollFd::new(&self.socket.stream, PollFlags::IN)];
            if poll(&mut socket, Some(TICK * ticks.min(1))).ok()? {
                self.socket.read_more().inspect_err(|_| self.is_lost = true).ok()?;
            } else {
                ticks = ticks.checked_sub(1)?;
                // The engine may have sent SIGSTOP to the keeper, so wake the keeper.
                let _ = kill_process(Pid::from_child(&self.process), Signal::CONT);
            }
        }
    }

    /// Kills the keeper and the engine's process group directly, without the keeper's help.
    fn kill_by_force(&mut self) {
        self.is_lost = true;
        if let Some(group) = self.engine.filter(|_| self.end.is_none()) {
            let _ = kill_process_group(group, Signal::KILL);
        }
        let _ = self.process.kill();
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let was_lost = self.is_lost;
        // Closing the socket tells the keeper to kill the engine and exit.
        let _ = self.socket.stream.shutdown(Shutdown::Write);
        while self.receive(REPLY_TIMEOUT_TICKS).is_some() {}
        // When the keeper exits, its end of the socket closes, and `receive` sets `is_lost`. So if
        // `is_lost` is still false, the keeper has not exited. If it was true already, the keeper
        // may not have killed its engine. Both cases need force.
        if was_lost || !self.is_lost {
            self.kill_by_force();
        }
        let _ = self.process.wait();
    }
}
