//! The keeper process itself: it starts, measures, pauses and kills one engine.

use std::{
    io::{self, Read},
    os::{
        fd::{AsFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags},
    io::Errno,
    process::{Pid, Signal, WaitOptions, kill_process, kill_process_group},
};
use tempfile::TempDir;

use super::{
    messages::{KeeperReply, KeeperRequest, KeeperSocket, ProcessEnd},
    start_error::explain_start_error,
};
use crate::{
    launch::Launch,
    unix::{child_setup::isolate, platform, poll::poll, this_process::become_keeper},
};

/// How often the engine's memory is measured, if the engine has a memory limit.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Runs a keeper until its standard input, which is its socket to agon, closes.
pub fn run_keeper() -> io::Result<()> {
    let socket = KeeperSocket::new(io::stdin().as_fd().try_clone_to_owned()?.into());
    let child_signals = become_keeper()?;
    let mut keeper =
        KeeperState { socket, engine: None, memory_limit: None, paused: Vec::new(), scratch: None };
    let ended = keeper.serve(child_signals);
    keeper.kill_tree();
    ended.or_else(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Ok(()),
        _ => Err(error),
    })
}

/// The state of the keeper process: its socket to agon, and what it knows of the current engine.
struct KeeperState {
    socket: KeeperSocket,
    /// The engine's first process, until it ends. Its id is also the id of the engine's process
    /// group.
    engine: Option<Pid>,
    /// The most resident memory that the engine's process tree may use, in bytes.
    memory_limit: Option<u64>,
    /// The processes that are paused now.
    paused: Vec<Pid>,
    /// The only folder that a sandboxed engine may write. It is deleted when the keeper exits.
    scratch: Option<TempDir>,
}

impl KeeperState {
    /// Answers agon's requests, reaps children and enforces the memory limit. It returns only with
    /// an error, which is `UnexpectedEof` when agon closes the socket.
    fn serve(&mut self, mut child_signals: UnixStream) -> io::Result<()> {
        let mut last_memory_check = Instant::now();
        loop {
            let limit = self.engine.and(self.memory_limit).filter(|_| self.paused.is_empty());
            let mut sockets = [&self.socket.stream, &child_signals]
                .map(|socket| PollFd::new(socket, PollFlags::IN));
            poll(&mut sockets, limit.map(|_| MEMORY_CHECK_INTERVAL))?;
            let [has_requests, has_signals] = sockets.map(|socket| !socket.revents().is_empty());

            if has_signals && child_signals.read(&mut [0; 256])? > 0 {
                self.reap()?;
            }
            if let Some(limit) =
                limit.filter(|_| last_memory_check.elapsed() >= MEMORY_CHECK_INTERVAL)
            {
                last_memory_check = Instant::now();
                if let Some(used) = platform::memory_over(limit, &platform::descendants()) {
                    self.report_end_and_kill(ProcessEnd::Memory { used, limit })?;
                }
            }
            if has_requests {
                self.socket.read_more()?;
                while let Some(request) = self.socket.next_message()? {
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
            Err(error) => return KeeperReply::SystemError(error.to_string()),
        };
        match spawn_when_closed(&mut command) {
            Ok(child) => {
                (self.engine, self.memory_limit) = (Some(Pid::from_child(&child)), launch.memory);
                KeeperReply::Started(child.id() as i32)
            }
            Err(error) => match Errno::from_io_error(&error) {
                Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE) => {
                    KeeperReply::SystemError(error.to_string())
                }
                _ => KeeperReply::ProgramError(explain_start_error(launch, &error)),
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

    /// Reaps the children that have ended. If the engine is one of them, tells agon and kills the
    /// rest of the engine's tree.
    fn reap(&mut self) -> io::Result<()> {
        while let Ok(Some((pid, status))) = rustix::process::wait(WaitOptions::NOHANG) {
            if Some(pid) == self.engine {
                let signal = status.terminating_signal().map(ProcessEnd::Signal);
                self.report_end_and_kill(
                    signal.unwrap_or(ProcessEnd::Exit(status.exit_status().unwrap_or(0))),
                )?;
            }
        }
        Ok(())
    }

    /// Tells agon how the engine ended, and then kills the tree. The report comes first, so that
    /// agon already has it if the kill closes the engine's pipes.
    fn report_end_and_kill(&mut self, end: ProcessEnd) -> io::Result<()> {
        if self.engine.is_some() {
            self.socket.send(&KeeperReply::Ended(end), &[])?;
        }
        self.kill_tree();
        Ok(())
    }

    /// Kills and reaps descendants until none is left. A process that is forked during one pass is
    /// adopted by the keeper, and killed in the next pass.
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

    /// Sends `signal` to every descendant, and returns their ids.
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

/// Starts `command`, and waits a moment if its program is still open for writing. A program that
/// agon has just copied can be, in a process that another thread of agon is starting.
fn spawn_when_closed(command: &mut Command) -> io::Result<Child> {
    for _ in 0..100 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(10));
            }
            spawned => return spawned,
        }
    }
    command.spawn()
}
