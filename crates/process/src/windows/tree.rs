//! A running program with its descendants, and the thread that watches them.

use std::{
    os::windows::{io::AsRawHandle, process::CommandExt},
    process::{Child, Command},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use windows_sys::Win32::System::{
    SystemServices::{JOB_OBJECT_MSG_ACTIVE_PROCESS_LIMIT, JOB_OBJECT_MSG_JOB_MEMORY_LIMIT},
    Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED, GetExitCodeProcess},
};

use super::{
    abnormal_end::end_with_code,
    calls::wait_for_any,
    cores::pinned_processors,
    job::Job,
    member::{Member, resume},
    programs::start_error,
};
use crate::{
    launch::SpawnError,
    limits::{Limits, Overrun},
    process_end::ProcessEnd,
};

const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// How far Windows's own bounds lie above the limits. That leaves room for the console's host, and
/// lets a measurement say how much the engine took.
const EXTRA_MEMORY: u64 = 64 << 20;
const EXTRA_PROCESSES: u64 = 4;
/// How long a killed process is waited for. One that is stuck in a driver may never end.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub struct Tree {
    pub job: Job,
    first: Child,
    limits: Limits,
    /// Two threads measure the tree. This lock keeps one from taking Windows's message of a refusal
    /// while the other finds a plain crash.
    end: Mutex<Option<ProcessEnd>>,
}

impl Tree {
    /// Starts `command`, which runs no instruction before it is in its job.
    pub fn start(mut command: Command, limits: Limits) -> Result<Arc<Self>, SpawnError> {
        let bounds = Limits {
            memory: limits.memory.map(|bytes| bytes.saturating_add(EXTRA_MEMORY)),
            processes: limits.processes.map(|count| count.saturating_add(EXTRA_PROCESSES)),
            disk: None,
        };
        let job = Job::new(bounds, pinned_processors())?;
        // With a hidden console of its own, the program gets none of the user's Ctrl-C, cannot draw
        // in agon's window, and opens no window for its children.
        let started = command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn();
        let mut first =
            started.map_err(|error| start_error(command.get_program().as_ref(), error))?;
        let running = job.add(first.as_raw_handle()).and_then(|()| resume(&first));
        running.inspect_err(|_| _ = first.kill())?;

        let tree = Arc::new(Self { job, first, limits, end: Mutex::default() });
        let watched = Arc::clone(&tree);
        thread::Builder::new().spawn(move || watched.watch()).inspect_err(|_| tree.kill())?;
        Ok(tree)
    }

    /// Enforces the limits until the first process ends, and then ends the others. They may hold
    /// its pipes open, which would hide its end.
    fn watch(&self) {
        let interval = (self.limits != Limits::default()).then_some(CHECK_INTERVAL);
        while self.end(interval).is_none() {
            self.check();
        }
        self.job.terminate();
    }

    /// How the program has ended, if it does so within `timeout`.
    pub fn end(&self, timeout: Option<Duration>) -> Option<ProcessEnd> {
        let first = self.first.as_raw_handle();
        let has_ended = wait_for_any(&[first], timeout).unwrap_or(true);
        let mut end = self.known_end();
        if has_ended && end.is_none() {
            let mut code = 0;
            // SAFETY: the call only writes to the variable.
            unsafe { GetExitCodeProcess(first, &mut code) };
            // An engine that Windows has refused memory or a process often ends at once.
            *end = Some(self.overrun().map_or(end_with_code(code), ProcessEnd::Overrun));
        }
        *end
    }

    /// Kills the tree if it is past a limit.
    pub fn check(&self) {
        let mut end = self.known_end();
        if end.is_none()
            && let Some(overrun) = self.overrun()
        {
            *end = Some(ProcessEnd::Overrun(overrun));
            self.job.terminate();
        }
    }

    fn known_end(&self) -> MutexGuard<'_, Option<ProcessEnd>> {
        self.end.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn overrun(&self) -> Option<Overrun> {
        let Limits { memory, processes, .. } = self.limits;
        memory.or(processes)?;
        let mut members = self.job.members();
        members.retain(Member::is_engines_own);
        let used = members.iter().map(Member::committed_memory).sum();
        let too_many =
            processes.filter(|&limit| members.len() as u64 > limit).map(Overrun::Processes);
        let too_large =
            memory.filter(|&limit| used > limit).map(|limit| Overrun::Memory { used, limit });
        too_many.or(too_large).or_else(|| self.refusal())
    }

    /// The limit for which Windows has refused the tree something, if it has.
    fn refusal(&self) -> Option<Overrun> {
        std::iter::from_fn(|| self.job.next_message()).find_map(|message| match message {
            JOB_OBJECT_MSG_JOB_MEMORY_LIMIT => self.limits.memory.map(Overrun::MemoryRefused),
            JOB_OBJECT_MSG_ACTIVE_PROCESS_LIMIT => self.limits.processes.map(Overrun::Processes),
            _ => None,
        })
    }

    /// Pauses every process, and returns them.
    pub fn pause(&self) -> Vec<Member> {
        let mut paused = Vec::<Member>::new();
        // A process can start another until it is paused itself.
        loop {
            let mut found = self.job.members();
            // The host of its console is the system's, and may hold a lock that other programs
            // need.
            found.retain(|it| it.is_engines_own() && paused.iter().all(|known| known.id != it.id));
            if found.is_empty() {
                return paused;
            }
            found.iter().for_each(Member::pause);
            paused.append(&mut found);
        }
    }

    /// Ends every process, and waits for that. Until then, its files cannot be deleted.
    pub fn kill(&self) {
        let members = self.job.members();
        self.job.terminate();
        members.iter().for_each(|member| member.wait(EXIT_TIMEOUT));
    }
}
