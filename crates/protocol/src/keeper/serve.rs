//! The keeper's own side.

use std::{
    io::{self, Read},
    os::{
        fd::{AsFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags},
    io::Errno,
    process::{Pid, Signal, WaitOptions, kill_process, kill_process_group},
};
use tempfile::TempDir;

use super::message::{End, Lifeline, Order, Report};
use crate::{Launch, os};

/// How often memory is measured, where it has a limit.
const MEMORY_EVERY: Duration = Duration::from_millis(20);

/// Runs a keeper, whose standard input is its lifeline, until that closes.
pub fn serve() -> io::Result<()> {
    let lifeline = Lifeline::new(io::stdin().as_fd().try_clone_to_owned()?.into());
    let child_signals = os::become_keeper()?;
    let mut ward = Ward { lifeline, engine: None, memory: None, paused: Vec::new(), scratch: None };
    let ended = ward.watch(child_signals);
    ward.kill_tree();
    ended.or_else(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Ok(()),
        _ => Err(error),
    })
}

/// What a keeper looks after.
struct Ward {
    lifeline: Lifeline,
    /// The process that was started, until it ends. It leads its own process group.
    engine: Option<Pid>,
    memory: Option<u64>,
    paused: Vec<Pid>,
    scratch: Option<TempDir>,
}

impl Ward {
    fn watch(&mut self, mut child_signals: UnixStream) -> io::Result<()> {
        let mut measured = Instant::now();
        loop {
            let limit = self.engine.and(self.memory).filter(|_| self.paused.is_empty());
            let mut both = [&self.lifeline.socket, &child_signals]
                .map(|socket| PollFd::new(socket, PollFlags::IN));
            os::poll(&mut both, limit.map(|_| MEMORY_EVERY))?;
            let [has_orders, has_signals] = both.map(|socket| !socket.revents().is_empty());

            if has_signals && child_signals.read(&mut [0; 256])? > 0 {
                self.reap()?;
            }
            if let Some(limit) = limit.filter(|_| measured.elapsed() >= MEMORY_EVERY) {
                measured = Instant::now();
                if let Some(used) = os::memory_over(limit, &os::descendants()) {
                    self.end(End::Memory { used, limit })?;
                }
            }
            if has_orders {
                self.lifeline.fill()?;
                while let Some(order) = self.lifeline.take()? {
                    self.obey(order)?;
                }
            }
        }
    }

    fn obey(&mut self, order: Order) -> io::Result<()> {
        let report = match order {
            Order::Spawn(launch) => self.spawn(&launch),
            Order::Kill => {
                self.kill_tree();
                return Ok(());
            }
            Order::Pause => {
                self.paused = self.signal_tree(Signal::STOP);
                return Ok(());
            }
            Order::Resume => {
                self.signal(Signal::CONT, &self.paused);
                self.paused.clear();
                Report::Resumed
            }
            Order::Measure => Report::Measured(os::processor_time(&os::descendants())),
        };
        self.lifeline.send(&report, &[])
    }

    fn spawn(&mut self, launch: &Launch) -> Report {
        self.kill_tree();
        let mut command = match self.command(launch) {
            Ok(command) => command,
            Err(error) => return Report::Unable(error.to_string()),
        };
        match command.spawn() {
            Ok(child) => {
                (self.engine, self.memory) = (Some(Pid::from_child(&child)), launch.memory);
                Report::Started(child.id() as i32)
            }
            Err(error) => match Errno::from_io_error(&error) {
                Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE) => {
                    Report::Unable(error.to_string())
                }
                _ => Report::NotStarted(not_started(launch, &error)),
            },
        }
    }

    fn command(&mut self, launch: &Launch) -> io::Result<Command> {
        let streams = <[OwnedFd; 3]>::try_from(std::mem::take(&mut self.lifeline.descriptors));
        let [input, output, errors] = streams.map_err(|_| Errno::MFILE)?;
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments).current_dir(&launch.dir);
        if os::own_program().is_ok_and(|agon| agon == launch.program) {
            command.arg0("agon");
        }
        command.stdin(input).stdout(output).stderr(errors);
        os::isolate(&mut command);
        if let Some(sandbox) = &launch.sandbox {
            let scratch = self.scratch.take().map_or_else(|| TempDir::with_prefix("agon-"), Ok)?;
            let scratch = self.scratch.insert(scratch).path();
            command.env("TMPDIR", scratch).env("HOME", scratch);
            os::confine(&mut command, sandbox, scratch)?;
        }
        command.envs(&launch.env);
        Ok(command)
    }

    fn reap(&mut self) -> io::Result<()> {
        while let Ok(Some((pid, status))) = rustix::process::wait(WaitOptions::NOHANG) {
            if Some(pid) == self.engine {
                let signal = status.terminating_signal().map(End::Signal);
                self.end(signal.unwrap_or(End::Exit(status.exit_status().unwrap_or(0))))?;
            }
        }
        Ok(())
    }

    /// Reports first, so that the reason is there when agon sees the pipes close.
    fn end(&mut self, end: End) -> io::Result<()> {
        if self.engine.is_some() {
            self.lifeline.send(&Report::Ended(end), &[])?;
        }
        self.kill_tree();
        Ok(())
    }

    /// Kills until nothing is left: whatever forks meanwhile is adopted, and found next time.
    fn kill_tree(&mut self) {
        loop {
            self.signal_tree(Signal::KILL);
            if rustix::process::wait(WaitOptions::empty()).is_err_and(|e| e != Errno::INTR) {
                break;
            }
            while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
        }
        self.engine = None;
        self.paused.clear();
    }

    fn signal_tree(&self, signal: Signal) -> Vec<Pid> {
        let tree = os::descendants();
        self.signal(signal, &tree);
        tree
    }

    fn signal(&self, signal: Signal, tree: &[Pid]) {
        if let Some(group) = self.engine {
            let _ = kill_process_group(group, signal);
        }
        for &process in tree {
            let _ = kill_process(process, signal);
        }
    }
}

fn not_started(launch: &Launch, error: &io::Error) -> String {
    let program = Path::new(&launch.program);
    let advice = match Errno::from_io_error(error) {
        Some(Errno::NOENT) if !program.exists() => "it does not exist",
        Some(Errno::NOENT) => {
            "its interpreter is missing; check its `#!` line, which must not end in a Windows line end"
        }
        Some(Errno::NOEXEC) => "it is no program for this machine; a script needs a `#!` line",
        Some(Errno::ACCESS) if launch.sandbox.is_some() => {
            "it is not executable (`chmod +x`), or its interpreter lies outside the sandbox (`read`)"
        }
        Some(Errno::ACCESS) => "it is not executable; use `chmod +x`",
        _ => &error.to_string(),
    };
    format!("cannot be started as {}: {advice}", program.display())
}
