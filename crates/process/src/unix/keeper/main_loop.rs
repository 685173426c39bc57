//! The keeper process itself: it starts, measures, pauses and kills one engine.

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

use super::messages::{KeeperReply, KeeperRequest, KeeperSocket, ProcessEnd};
use crate::{
    launch::Launch,
    unix::{child_setup::isolate, platform, poll::poll, this_process::become_keeper},
};

/// How often memory is measured, where it has a limit.
const MEMORY_EVERY: Duration = Duration::from_millis(20);

/// Runs a keeper until its standard input, which is its socket to agon, closes.
pub fn run_keeper() -> io::Result<()> {
    let socket = KeeperSocket::new(io::stdin().as_fd().try_clone_to_owned()?.into());
    let child_signals = become_keeper()?;
    let mut keeper =
        KeeperState { socket, engine: None, memory: None, paused: Vec::new(), scratch: None };
    let ended = keeper.watch(child_signals);
    keeper.kill_tree();
    ended.or_else(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Ok(()),
        _ => Err(error),
    })
}

/// The engine that this keeper has started.
struct KeeperState {
    socket: KeeperSocket,
    /// The process that was started, until it ends. It leads its own process group.
    engine: Option<Pid>,
    memory: Option<u64>,
    paused: Vec<Pid>,
    scratch: Option<TempDir>,
}

impl KeeperState {
    fn watch(&mut self, mut child_signals: UnixStream) -> io::Result<()> {
        let mut measured = Instant::now();
        loop {
            let limit = self.engine.and(self.memory).filter(|_| self.paused.is_empty());
            let mut both = [&self.socket.stream, &child_signals]
                .map(|socket| PollFd::new(socket, PollFlags::IN));
            poll(&mut both, limit.map(|_| MEMORY_EVERY))?;
            let [has_requests, has_signals] = both.map(|socket| !socket.revents().is_empty());

            if has_signals && child_signals.read(&mut [0; 256])? > 0 {
                self.reap()?;
            }
            if let Some(limit) = limit.filter(|_| measured.elapsed() >= MEMORY_EVERY) {
                measured = Instant::now();
                if let Some(used) = platform::memory_over(limit, &platform::descendants()) {
                    self.end(ProcessEnd::Memory { used, limit })?;
                }
            }
            if has_requests {
                self.socket.fill()?;
                while let Some(request) = self.socket.take()? {
                    self.handle(request)?;
                }
            }
        }
    }

    fn handle(&mut self, request: KeeperRequest) -> io::Result<()> {
        let reply = match request {
            KeeperRequest::Spawn(launch) => self.spawn(&launch),
            KeeperRequest::Kill => {
                self.kill_tree();
                return Ok(());
            }
            KeeperRequest::Pause => {
                self.paused = self.signal_tree(Signal::STOP);
                return Ok(());
            }
            KeeperRequest::Resume => {
                self.signal(Signal::CONT, &self.paused);
                self.paused.clear();
                KeeperReply::Resumed
            }
            KeeperRequest::Measure => {
                KeeperReply::Measured(platform::processor_time(&platform::descendants()))
            }
        };
        self.socket.send(&reply, &[])
    }

    fn spawn(&mut self, launch: &Launch) -> KeeperReply {
        self.kill_tree();
        let mut command = match self.command(launch) {
            Ok(command) => command,
            Err(error) => return KeeperReply::Unable(error.to_string()),
        };
        match command.spawn() {
            Ok(child) => {
                (self.engine, self.memory) = (Some(Pid::from_child(&child)), launch.memory);
                KeeperReply::Started(child.id() as i32)
            }
            Err(error) => match Errno::from_io_error(&error) {
                Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE) => {
                    KeeperReply::Unable(error.to_string())
                }
                _ => KeeperReply::NotStarted(not_started(launch, &error)),
            },
        }
    }

    fn command(&mut self, launch: &Launch) -> io::Result<Command> {
        let streams = <[OwnedFd; 3]>::try_from(std::mem::take(&mut self.socket.descriptors));
        let [input, output, errors] = streams.map_err(|_| Errno::MFILE)?;
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments).current_dir(&launch.dir);
        if platform::own_program().is_ok_and(|agon| agon == launch.program) {
            command.arg0("agon");
        }
        command.stdin(input).stdout(output).stderr(errors);
        isolate(&mut command);
        if let Some(sandbox) = &launch.sandbox {
            let scratch = self.scratch.take().map_or_else(|| TempDir::with_prefix("agon-"), Ok)?;
            let scratch = self.scratch.insert(scratch).path();
            command.env("TMPDIR", scratch).env("HOME", scratch);
            platform::confine(&mut command, sandbox, scratch)?;
        }
        command.envs(&launch.env);
        Ok(command)
    }

    fn reap(&mut self) -> io::Result<()> {
        while let Ok(Some((pid, status))) = rustix::process::wait(WaitOptions::NOHANG) {
            if Some(pid) == self.engine {
                let signal = status.terminating_signal().map(ProcessEnd::Signal);
                self.end(signal.unwrap_or(ProcessEnd::Exit(status.exit_status().unwrap_or(0))))?;
            }
        }
        Ok(())
    }

    /// Tells agon before it kills the tree, so that agon has the reason when it sees the pipes
    /// close.
    fn end(&mut self, end: ProcessEnd) -> io::Result<()> {
        if self.engine.is_some() {
            self.socket.send(&KeeperReply::Ended(end), &[])?;
        }
        self.kill_tree();
        Ok(())
    }

    /// Kills until no process is left. One that is forked meanwhile is adopted, and killed in the
    /// next pass.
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
        let tree = platform::descendants();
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
