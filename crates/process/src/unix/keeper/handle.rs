//! agon's side of a keeper: it starts the keeper, and sends it requests.

use std::{
    io,
    net::Shutdown,
    os::{
        fd::{AsFd, BorrowedFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags},
    process::{Pid, Signal, kill_process, kill_process_group},
};

use super::messages::{KeeperReply, KeeperRequest, KeeperSocket, ProcessEnd};
use crate::{
    launch::{Launch, SpawnError},
    unix::{pipes::Pipes, poll::poll},
};

/// The hidden subcommand in which `agon` must call [`run_keeper`](crate::run_keeper).
pub const KEEPER_COMMAND: &str = "keeper";

/// Waits are counted in ticks and not by the clock, so that suspending agon does not use them up.
const TICK: Duration = Duration::from_millis(100);
const TICKS_FOR_AN_ANSWER: u32 = 300;
const TICKS_FOR_AN_END: u32 = 10;

/// A running keeper. Dropping this kills the engine's whole process tree.
#[derive(Debug)]
pub struct Keeper {
    process: Child,
    socket: KeeperSocket,
    engine: Option<Pid>,
    end: Option<ProcessEnd>,
    is_paused: bool,
    is_lost: bool,
}

impl Keeper {
    /// Starts a keeper, with no engine yet. `agon` is the path of this program.
    pub fn start(agon: &Path) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_write_timeout(Some(TICK * TICKS_FOR_AN_ANSWER))?;
        let process = Command::new(agon)
            .arg0("agon")
            .arg(KEEPER_COMMAND)
            // Engines must not inherit the queue's password.
            .env_remove("PGPASSWORD")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // In a group of its own, the keeper survives a signal to agon's group, and can clean
            // up.
            .process_group(0)
            .spawn()?;
        let socket = KeeperSocket::new(ours);
        Ok(Self { process, socket, engine: None, end: None, is_paused: false, is_lost: false })
    }

    /// Kills any earlier program, starts this one, and returns its pipes.
    pub fn spawn(&mut self, launch: &Launch) -> Result<Pipes, SpawnError> {
        let (pipes, theirs) = Pipes::open()?;
        let reply =
            self.ask(&KeeperRequest::Spawn(launch.clone()), &theirs.each_ref().map(AsFd::as_fd));
        self.end = None;
        match reply {
            Some(KeeperReply::Started(pid)) => self.engine = Pid::from_raw(pid),
            Some(KeeperReply::NotStarted(why)) => return Err(SpawnError::Program(why)),
            Some(KeeperReply::Unable(why)) => return Err(io::Error::other(why).into()),
            // A program that ran under this keeper earlier may be what killed it.
            _ if self.engine.is_some() => {
                return Err(SpawnError::Program(ProcessEnd::KeeperLost.to_string()));
            }
            _ => return Err(io::Error::other("the engine's keeper did not start").into()),
        }
        Ok(pipes)
    }

    /// Kills the engine's process tree. The keeper stays, to start the next one.
    pub fn kill(&mut self) {
        // If the keeper is lost, the next spawn reports that.
        if self.socket.send(&KeeperRequest::Kill, &[]).is_ok() {
            self.end = Some(ProcessEnd::Signal(libc::SIGKILL));
        }
    }

    /// Stops the engine's process tree until [`Keeper::resume`].
    pub fn pause(&mut self) {
        if !self.is_paused && !self.is_lost {
            self.is_paused = self.socket.send(&KeeperRequest::Pause, &[]).is_ok();
        }
    }

    /// Lets a paused engine run. It returns only once that is done, so the wait is not on the
    /// engine's clock.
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

    /// How the engine ended, if it has. Where an end `is_expected`, it waits a moment for one.
    pub fn end(&mut self, is_expected: bool) -> Option<ProcessEnd> {
        if self.end.is_none() {
            self.receive(if is_expected { TICKS_FOR_AN_END } else { 0 });
        }
        // A shutdown signals every process in turn, so wait to see whether agon is next. A shell or
        // Java reports such a signal as the exit code 128 plus its number.
        if let Some(
            ProcessEnd::Signal(libc::SIGTERM | libc::SIGINT | libc::SIGHUP)
            | ProcessEnd::Exit(129 | 130 | 143),
        ) = self.end
        {
            std::thread::sleep(2 * TICK);
        }
        self.end.or(self.is_lost.then_some(ProcessEnd::KeeperLost))
    }

    /// Sends a request and waits for its reply. A keeper that does not answer is killed, with its
    /// engine.
    fn ask(&mut self, request: &KeeperRequest, along: &[BorrowedFd]) -> Option<KeeperReply> {
        if !self.is_lost && self.socket.send(request, along).is_ok() {
            while let Some(reply) = self.receive(TICKS_FOR_AN_ANSWER) {
                if !matches!(reply, KeeperReply::Ended(_)) {
                    return Some(reply);
                }
            }
        }
        self.kill_by_force();
        None
    }

    fn receive(&mut self, mut ticks: u32) -> Option<KeeperReply> {
        loop {
            if let Some(reply) = self.socket.take().ok()? {
                if let KeeperReply::Ended(end) = reply {
                    self.end = Some(end);
                }
                return Some(reply);
            }
            let mut socket = [PollFd::new(&self.socket.stream, PollFlags::IN)];
            if poll(&mut socket, Some(TICK * ticks.min(1))).ok()? {
                self.socket.fill().inspect_err(|_| self.is_lost = true).ok()?;
            } else {
                ticks = ticks.checked_sub(1)?;
                // The engine may have stopped its parent.
                let _ = kill_process(Pid::from_child(&self.process), Signal::CONT);
            }
        }
    }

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
        let _ = self.socket.stream.shutdown(Shutdown::Write);
        while self.receive(TICKS_FOR_AN_ANSWER).is_some() {}
        if was_lost || !self.is_lost {
            self.kill_by_force();
        }
        let _ = self.process.wait();
    }
}
