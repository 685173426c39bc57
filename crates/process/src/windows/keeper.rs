//! The keeper of one engine. On Windows a job object does a keeper's work, so it is no process.

use std::{
    io,
    path::Path,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::{
    abnormal_end::is_by_shutdown, job::Job, member::Member, programs::command_for,
    streams::TheirStreams, tree::Tree,
};
use crate::{
    guards::Guards,
    launch::{Launch, SpawnError},
    limits::{Limits, Overrun},
    process_end::ProcessEnd,
    refusal::Refusal,
};

/// How long to wait for an engine that seems to be ending.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// How long agon may take to learn of a shutdown that has already ended an engine.
const SHUTDOWN_DELAY: Duration = Duration::from_millis(200);

/// Always fails, since there is no sandbox.
pub fn guards(_agon: &Path) -> io::Result<Guards> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Always fails, since a keeper is no process here.
pub fn run_keeper() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Controls one engine at a time. Dropping this kills the engine's whole process tree.
#[derive(Debug)]
pub struct Keeper {
    /// The engine that was started last.
    tree: Option<Arc<Tree>>,
    paused: Vec<Member>,
    /// The processor time of the engines before it.
    earlier_time: Duration,
}

impl Keeper {
    /// A keeper with no engine yet.
    pub fn start(_agon: &Path, _default_limits: Limits) -> io::Result<Self> {
        // An engine exists for a moment before it is in its own job. If agon is killed just then,
        // this job, which holds agon and all that it starts, ends the engine.
        static OWN_JOB: OnceLock<Job> = OnceLock::new();
        if OWN_JOB.get().is_none() {
            let job = Job::new(Limits::default(), None)?;
            // SAFETY: the call takes nothing, and its handle need not be closed.
            OWN_JOB.get_or_init(|| job).add(unsafe { GetCurrentProcess() })?;
        }
        Ok(Self { tree: None, paused: Vec::new(), earlier_time: Duration::ZERO })
    }

    /// The limits that a program has if it is started with `launch`.
    pub fn limits_of(&self, launch: &Launch) -> Limits {
        launch.limits
    }

    /// Like [`Keeper::spawn`], with these standard streams.
    pub(crate) fn spawn_with(
        &mut self,
        launch: &Launch,
        [input, output, errors]: TheirStreams,
    ) -> Result<(), SpawnError> {
        if launch.sandbox.is_some() {
            return Err(io::Error::other("the sandbox needs Linux").into());
        }
        if let Some(overrun) = self.overrun() {
            return Err(SpawnError::Overrun(overrun));
        }
        self.kill();
        self.earlier_time = self.processor_time();
        self.tree = None;
        let mut command = command_for(launch);
        command.stdin(input).stdout(output).stderr(errors);
        self.tree = Some(Tree::start(command, launch.limits)?);
        Ok(())
    }

    /// Kills the engine's process tree. The keeper can start another engine.
    pub fn kill(&mut self) {
        self.paused.clear();
        self.tree.iter().for_each(|tree| tree.kill());
    }

    /// Pauses the engine's process tree until [`Keeper::resume`].
    pub fn pause(&mut self) {
        if let Some(tree) = self.tree.as_ref().filter(|_| self.paused.is_empty()) {
            self.paused = tree.pause();
        }
    }

    /// Lets a paused engine run again.
    pub fn resume(&mut self) {
        self.paused.drain(..).for_each(|member| member.resume());
    }

    /// The processor time of every process that has run under this keeper.
    pub fn processor_time(&mut self) -> Duration {
        self.earlier_time + self.tree.as_ref().map_or(Duration::ZERO, |it| it.job.processor_time())
    }

    /// Checks the engine's limits now, and returns the one that it is past or was killed for.
    pub fn overrun(&mut self) -> Option<Overrun> {
        let tree = self.tree.as_ref()?;
        tree.check();
        match tree.end(Some(Duration::ZERO))? {
            ProcessEnd::Overrun(overrun) => Some(overrun),
            _ => None,
        }
    }

    /// Always empty, since there is no sandbox.
    pub fn refusals(&mut self) -> Vec<Refusal> {
        Vec::new()
    }

    /// How the engine ended, or `None` if it has not. If the caller has reason to think that the
    /// engine is ending (`is_expected`), this waits up to a second for that.
    pub fn end(&mut self, is_expected: bool) -> Option<ProcessEnd> {
        let end = self.tree.as_ref()?.end(Some(EXIT_TIMEOUT * is_expected.into()))?;
        // Otherwise an engine that the shutdown reaches first would seem to have crashed.
        if is_by_shutdown(end) {
            thread::sleep(SHUTDOWN_DELAY);
        }
        Some(end)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.kill();
    }
}
