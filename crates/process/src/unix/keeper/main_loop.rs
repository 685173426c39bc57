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

use super::{
    measurements::Measurements,
    messages::{KeeperReply, KeeperRequest, KeeperSocket},
    start_error::explain_start_error,
};
use crate::{
    guards::Guards,
    launch::Launch,
    limits::Overrun,
    process_end::ProcessEnd,
    refusal::Refusal,
    system::{
        child_setup::isolate,
        platform::{self, Confinement},
        poll::poll,
        this_process::become_keeper,
    },
};

/// The most refusals of the sandbox that are kept, and the most characters of each.
const MOST_REFUSALS: usize = 3;
const MAX_REFUSAL_CHARS: usize = 200;

/// Runs a keeper until its standard input, which is its socket to agon, closes.
pub fn run_keeper() -> io::Result<()> {
    #[cfg(target_os = "macos")]
    platform::close_inherited_descriptors();
    let socket = KeeperSocket::new(io::stdin().as_fd().try_clone_to_owned()?.into());
    let child_signals = become_keeper()?;
    let mut keeper = KeeperState {
        socket,
        engine: None,
        measurements: Measurements::new(),
        paused: Vec::new(),
        sandbox: None,
        refusals: Vec::new(),
    };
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
    measurements: Measurements,
    /// The processes that are paused now.
    paused: Vec<Pid>,
    sandbox: Option<Confinement>,
    /// The latest things that the sandbox has refused, and when.
    refusals: Vec<(String, Instant)>,
}

impl KeeperState {
    /// Answers agon's requests and the engine's supervised calls, reaps children and enforces the
    /// limits. It returns only with an error, which is `UnexpectedEof` when agon closes the socket.
    fn serve(&mut self, mut child_signals: UnixStream) -> io::Result<()> {
        loop {
            let wait = self.engine.and_then(|_| self.measurements.wait());
            let calls = self.sandbox.as_ref().and_then(Confinement::listener);
            let count = 2 + usize::from(calls.is_some());
            let agon = self.socket.stream.as_fd();
            let mut inputs = [agon, child_signals.as_fd(), calls.unwrap_or(agon)]
                .map(|input| PollFd::from_borrowed_fd(input, PollFlags::IN));
            poll(&mut inputs[..count], wait)?;
            let has_call = inputs[2].revents().contains(PollFlags::IN);
            let [has_requests, has_signals, _] = inputs.map(|input| !input.revents().is_empty());

            if has_call {
                self.answer_call();
            }
            if has_signals && child_signals.read(&mut [0; 256])? > 0 {
                self.reap()?;
            }
            if self.engine.is_some() && self.measurements.wait() == Some(Duration::ZERO) {
                let overrun = self.measurements.take_due(self.sandbox.as_ref());
                self.enforce(overrun)?;
            }
            if has_requests {
                self.socket.read_more()?;
                while let Some(request) = self.socket.next_message()? {
                    self.handle(request)?;
                }
            }
        }
    }

    fn answer_call(&mut self) {
        if let Some(what) = self.sandbox.as_mut().and_then(Confinement::answer_call) {
            let what = String::from_iter(what.chars().take(MAX_REFUSAL_CHARS));
            self.refusals.retain(|(known, _)| *known != what);
            self.refusals.push((what, Instant::now()));
            self.refusals.drain(..self.refusals.len().saturating_sub(MOST_REFUSALS));
        }
    }

    fn enforce(&mut self, overrun: Option<Overrun>) -> io::Result<()> {
        overrun.map_or(Ok(()), |overrun| self.report_end_and_kill(ProcessEnd::Overrun(overrun)))
    }

    fn handle(&mut self, request: KeeperRequest) -> io::Result<()> {
        let reply = match request {
            KeeperRequest::Spawn(launch, guards) => self.spawn(&launch, guards),
            KeeperRequest::Kill => {
                self.kill_tree();
                return Ok(());
            }
            KeeperRequest::Pause => {
                self.paused = self.signal_tree(Signal::STOP);
                self.measurements.set_paused(true);
                return Ok(());
            }
            KeeperRequest::Resume => {
                self.signal(Signal::CONT, &self.paused);
                self.paused.clear();
                self.measurements.set_paused(false);
                KeeperReply::Done
            }
            KeeperRequest::Measure => KeeperReply::Measured(self.measurements.processor_time()),
            KeeperRequest::Check => {
                let overrun = self.measurements.check(self.sandbox.as_ref());
                self.enforce(overrun)?;
                KeeperReply::Done
            }
            KeeperRequest::ListRefusals => {
                let refusal = |(what, at): &(String, Instant)| Refusal {
                    what: what.clone(),
                    age: at.elapsed(),
                };
                KeeperReply::Refusals(self.refusals.iter().map(refusal).collect())
            }
            KeeperRequest::Probe => KeeperReply::Probed(platform::probe_guards()),
        };
        self.socket.send(&reply, &[])
    }

    fn spawn(&mut self, launch: &Launch, guards: Guards) -> KeeperReply {
        self.kill_tree();
        let mut command = match self.command(launch, guards) {
            Ok(command) => command,
            Err(error) => return KeeperReply::SystemError(error.to_string()),
        };
        match spawn_when_closed(&mut command) {
            Ok(child) => {
                self.engine = Some(Pid::from_child(&child));
                self.measurements.begin(launch.limits);
                match self.sandbox.as_mut().map_or(Ok(()), Confinement::started) {
                    Ok(()) => KeeperReply::Started(child.id() as i32),
                    Err(error) => KeeperReply::SystemError(error.to_string()),
                }
            }
            Err(error) => match Errno::from_io_error(&error) {
                Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE) => {
                    KeeperReply::SystemError(error.to_string())
                }
                Some(Errno::NOSYS) => {
                    KeeperReply::SystemError("the sandbox cannot be set up".into())
                }
                _ => KeeperReply::ProgramError(explain_start_error(launch, &error)),
            },
        }
    }

    fn command(&mut self, launch: &Launch, guards: Guards) -> io::Result<Command> {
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
            let new = || Confinement::new(guards, sandbox, launch.limits);
            let confinement = self.sandbox.take().map_or_else(new, Ok)?;
            self.sandbox.insert(confinement).apply(&mut command, sandbox, launch.limits)?;
        }
        command.envs(&launch.env);
        Ok(command)
    }

    /// Reaps the children that have ended. If the engine is one of them, tells agon and kills the
    /// rest of the engine's tree.
    fn reap(&mut self) -> io::Result<()> {
        while let Ok(Some((pid, status))) = rustix::process::wait(WaitOptions::NOHANG) {
            if Some(pid) == self.engine {
                // An engine that the kernel has refused a process or a write often ends at once.
                let overrun = self.measurements.check(self.sandbox.as_ref());
                let signal = status.terminating_signal().map(ProcessEnd::Abnormal);
                let exit = ProcessEnd::Exit(status.exit_status().unwrap_or(0));
                self.report_end_and_kill(
                    overrun.map(ProcessEnd::Overrun).or(signal).unwrap_or(exit),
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
            // Killing first would free room for the survivors to fork into.
            self.signal_tree(Signal::STOP);
            self.signal_tree(Signal::KILL);
            if rustix::process::wait(WaitOptions::empty()).is_err_and(|e| e != Errno::INTR) {
                break;
            }
            while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
        }
        self.engine = None;
        self.paused.clear();
        self.sandbox.iter_mut().for_each(Confinement::ended);
    }

    /// Sends `signal` to every descendant, and returns their ids.
    fn signal_tree(&self, signal: Signal) -> Vec<Pid> {
        // The group comes first, since a tree that still forks would make the search a long one.
        self.signal(signal, &[]);
        let tree = platform::descendants(usize::MAX);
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
