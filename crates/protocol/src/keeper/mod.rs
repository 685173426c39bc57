//! The keeper: a small process of agon's between it and each engine, off the path of the moves.
//!
//! It adopts the engine's orphans, so it can find every descendant, even one that called `setsid`.
//! When its lifeline to agon closes, for whatever reason, it kills them all.

mod message;
mod serve;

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
pub use serve::serve;

use self::message::{End, Lifeline, Order, Report};
use crate::{Failure, Fault, Launch, Stop, os};

/// The subcommand with which `agon` must call [`serve`].
pub const COMMAND: &str = "keeper";

/// Waits are counted in ticks and not by the clock, so that a suspension does not use them up.
const TICK: Duration = Duration::from_millis(100);
const TICKS_FOR_AN_ANSWER: u32 = 300;
const TICKS_FOR_AN_END: u32 = 10;

/// agon's hold on a keeper. Dropping it kills the engine.
#[derive(Debug)]
pub(crate) struct Keeper {
    process: Child,
    lifeline: Lifeline,
    engine: Option<Pid>,
    end: Option<End>,
    is_paused: bool,
    is_lost: bool,
}

impl Keeper {
    pub fn start(agon: &Path) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_write_timeout(Some(TICK * TICKS_FOR_AN_ANSWER))?;
        let process = Command::new(agon)
            .arg0("agon")
            .arg(COMMAND)
            // The password of a queue is not for engines.
            .env_remove("PGPASSWORD")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // A signal for agon's whole group must leave the keeper to clean up.
            .process_group(0)
            .spawn()?;
        let lifeline = Lifeline::new(ours);
        Ok(Self { process, lifeline, engine: None, end: None, is_paused: false, is_lost: false })
    }

    pub fn spawn(&mut self, launch: &Launch, streams: [OwnedFd; 3]) -> Result<(), Failure> {
        let streams = streams.each_ref().map(AsFd::as_fd);
        let report = self.ask(&Order::Spawn(launch.clone()), &streams);
        self.end = None;
        match report {
            Some(Report::Started(pid)) => self.engine = Pid::from_raw(pid),
            Some(Report::NotStarted(why)) => return Err(Failure::Fault(Fault::Crash, why)),
            Some(Report::Unable(why)) => return Err(io::Error::other(why).into()),
            // Once a program has run under this keeper, it may be what killed it.
            _ if self.engine.is_some() => return Err(Failure::Fault(Fault::Crash, LOST.into())),
            _ => return Err(io::Error::other("the engine's keeper did not start").into()),
        }
        Ok(())
    }

    /// Kills the engine's tree, and stays for the next one.
    pub fn kill(&mut self) {
        // A keeper that is lost shows at the next spawn.
        if self.lifeline.send(&Order::Kill, &[]).is_ok() {
            self.end = Some(End::Signal(libc::SIGKILL));
        }
    }

    /// Whether the end that [`Keeper::end`] found was an exit with success.
    pub fn saw_success(&self) -> bool {
        matches!(self.end, Some(End::Exit(0)))
    }

    pub fn pause(&mut self) {
        if !self.is_paused && !self.is_lost {
            self.is_paused = self.lifeline.send(&Order::Pause, &[]).is_ok();
        }
    }

    /// Returns once the engine can run, so that waking it is not on its clock.
    pub fn resume(&mut self) {
        if std::mem::take(&mut self.is_paused) {
            self.ask(&Order::Resume, &[]);
        }
    }

    /// The processor time of every process that this keeper has had.
    pub fn processor_time(&mut self) -> Duration {
        match self.ask(&Order::Measure, &[]) {
            Some(Report::Measured(time)) => time,
            _ => Duration::ZERO,
        }
    }

    /// How the engine ended, if it has. Where an end `is_expected`, it waits a moment for one.
    pub fn end(
        &mut self,
        is_expected: bool,
        stop: &Stop,
    ) -> Result<Option<(Fault, String)>, Failure> {
        if self.end.is_none() {
            self.receive(if is_expected { TICKS_FOR_AN_END } else { 0 });
        }
        // A shutdown signals every process in turn. If agon is next, this was not a crash.
        // A shell or Java reports such a signal as an exit code of 128 more.
        if let Some(
            End::Signal(libc::SIGTERM | libc::SIGINT | libc::SIGHUP) | End::Exit(129 | 130 | 143),
        ) = self.end
        {
            std::thread::sleep(2 * TICK);
        }
        if stop.is_raised() {
            return Err(Failure::Interrupted);
        }
        Ok(match self.end {
            None => self.is_lost.then(|| (Fault::Crash, LOST.into())),
            Some(End::Exit(code)) => Some((Fault::Crash, format!("exited with code {code}"))),
            Some(End::Signal(number)) => {
                let name = signal_hook::low_level::signal_name(number);
                let name = name.map_or_else(|| format!("signal {number}"), String::from);
                Some((Fault::Crash, format!("was killed by {name}")))
            }
            Some(End::Memory { used, limit }) => {
                let [used, limit] = [used, limit].map(|bytes| bytes.div_ceil(1 << 20));
                Some((Fault::Memory, format!("used {used} MiB of memory, and may use {limit} MiB")))
            }
        })
    }

    /// A keeper that does not answer is killed with its engine, whose pipes then tell the rest.
    fn ask(&mut self, order: &Order, along: &[BorrowedFd]) -> Option<Report> {
        if !self.is_lost && self.lifeline.send(order, along).is_ok() {
            while let Some(report) = self.receive(TICKS_FOR_AN_ANSWER) {
                if !matches!(report, Report::Ended(_)) {
                    return Some(report);
                }
            }
        }
        self.kill_by_force();
        None
    }

    fn receive(&mut self, mut ticks: u32) -> Option<Report> {
        loop {
            if let Some(report) = self.lifeline.take().ok()? {
                if let Report::Ended(end) = report {
                    self.end = Some(end);
                }
                return Some(report);
            }
            let mut socket = [PollFd::new(&self.lifeline.socket, PollFlags::IN)];
            if os::poll(&mut socket, Some(TICK * ticks.min(1))).ok()? {
                self.lifeline.fill().inspect_err(|_| self.is_lost = true).ok()?;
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

const LOST: &str = "lost its keeper, the process of agon's that is its parent";

impl Drop for Keeper {
    fn drop(&mut self) {
        let was_lost = self.is_lost;
        let _ = self.lifeline.socket.shutdown(Shutdown::Write);
        while self.receive(TICKS_FOR_AN_ANSWER).is_some() {}
        if was_lost || !self.is_lost {
            self.kill_by_force();
        }
        let _ = self.process.wait();
    }
}
