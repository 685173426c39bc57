//! One keeper's sandbox: it confines each process that the keeper starts, and measures what only a
//! sandboxed engine is charged for.

use std::{
    collections::HashSet,
    fs::{self, Metadata},
    io,
    os::{
        fd::{AsFd, BorrowedFd, OwnedFd},
        unix::{fs::MetadataExt, net::UnixStream, process::CommandExt},
    },
    path::PathBuf,
    process::Command,
};

use rustix::process::{Pid, getpid};

use super::{
    calls::rules,
    file_rules::file_rules,
    filter, namespaces,
    resource_limits::{ResourceLimits, drop_privileges},
    scratch::{Scratch, bytes_below, bytes_of},
    shared_memory::{SharedMemory, system_v_bytes},
    supervisor::Supervisor,
};
use crate::{
    guards::Guards,
    launch::Sandbox,
    limits::Limits,
    system::{keeper::messages::KeeperSocket, platform::process_tree::living_thread},
};

/// A sandbox. Its scratch folder and shared memory last from one process to the next.
pub(crate) struct Confinement {
    guards: Guards,
    scratch: Scratch,
    supervisor: Supervisor,
    /// The socket on which a process that is being started sends its listener.
    handover: Option<KeeperSocket>,
    /// The descriptor on which the present process tree's calls arrive.
    listener: Option<OwnedFd>,
}

impl Confinement {
    /// Makes this process the keeper of a sandbox.
    pub fn new(guards: Guards, sandbox: &Sandbox, limits: Limits) -> io::Result<Self> {
        if guards.has_namespaces {
            namespaces::enter()?;
        }
        let is_in_memory =
            |&disk: &u64| guards.keeps_in_memory(disk) && sandbox.writable.is_empty();
        let scratch = Scratch::new(limits.disk.filter(is_in_memory))?;
        let mut writable = vec![scratch.path.clone()];
        for folder in &sandbox.writable {
            writable.push(fs::canonicalize(folder)?);
        }
        let (rules, shared_memory) = (rules(&guards, 0), SharedMemory::default());
        let supervisor = Supervisor { rules, writable, shared_memory };
        Ok(Self { guards, scratch, supervisor, handover: None, listener: None })
    }

    /// Makes `command` start in the sandbox. Call [`Confinement::started`] once it has.
    pub fn apply(
        &mut self,
        command: &mut Command,
        sandbox: &Sandbox,
        limits: Limits,
    ) -> io::Result<()> {
        let guards = self.guards;
        let files = file_rules(guards.landlock, &sandbox.readable, &self.supervisor.writable);
        let mut files = Some(files.map_err(io::Error::other)?);
        let resources = ResourceLimits::new(&guards, limits, self.scratch.is_mounted);
        let (ours, theirs) = UnixStream::pair()?;
        let mut theirs = KeeperSocket::new(theirs);
        let mut confine = move || {
            resources.impose()?;
            drop_privileges()?;
            files.take().map(|it| it.restrict_self()).transpose().map_err(io::Error::other)?;
            let rules = rules(&guards, getpid().as_raw_pid());
            let listener = filter::install(&rules, guards.has_supervisor)?;
            theirs.send(&(), listener.as_ref().map(AsFd::as_fd).as_slice())
        };
        // This error is one that the keeper blames on the machine, and not on the program.
        let confine = move || confine().map_err(|_| rustix::io::Errno::NOSYS.into());
        // SAFETY: a keeper has one thread, so the forked child inherits no lock that is held.
        unsafe { command.pre_exec(confine) };
        command.env("TMPDIR", &self.scratch.path).env("HOME", &self.scratch.path);
        (self.handover, self.listener) = (Some(KeeperSocket::new(ours)), None);
        Ok(())
    }

    /// Begins to supervise the process that has just started.
    pub fn started(&mut self) -> io::Result<()> {
        if let Some(mut handover) = self.handover.take() {
            handover.read_more()?;
            self.listener = handover.descriptors.pop();
        }
        Ok(())
    }

    /// Forgets the process tree, which has ended.
    pub fn ended(&mut self) {
        self.listener = None;
    }

    /// A descriptor that is readable while a call waits for [`Confinement::answer_call`].
    pub fn listener(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    /// Answers the waiting call. If it is refused, says what the engine was not let do.
    pub fn answer_call(&mut self) -> Option<String> {
        self.supervisor.answer(self.listener.as_ref()?.as_fd())
    }

    /// The bytes of shared memory that `tree` holds, and the bytes that it has written. The second
    /// count ends once it is past the limit.
    pub fn shared_memory_and_disk(&self, tree: &[Pid], limits: Limits) -> [u64; 2] {
        let threads = Vec::from_iter(tree.iter().filter_map(|&pid| living_thread(pid)));
        let nameless = nameless_files(&threads);
        let system_v = if self.guards.has_namespaces { system_v_bytes() } else { 0 };
        let shared = self.supervisor.shared_memory.bytes(&threads, &nameless);
        let disk = match limits.disk {
            None => 0,
            Some(_) if self.scratch.is_mounted => self.scratch.mounted_bytes(),
            Some(limit) => {
                let folders = self.supervisor.writable.iter();
                let is_inside = |path: &PathBuf| folders.clone().any(|it| path.starts_with(it));
                let deleted = nameless.iter().filter(|(path, _)| is_inside(path));
                let named = folders.clone().map(|folder| bytes_below(folder, limit));
                named.chain(deleted.map(|(_, file)| bytes_of(file))).fold(0, u64::saturating_add)
            }
        };
        [shared.saturating_add(system_v), disk]
    }
}

/// The files that `threads` have open, and that no folder lists. Each has its former path.
fn nameless_files(threads: &[PathBuf]) -> Vec<(PathBuf, Metadata)> {
    let links = threads.iter().filter_map(|thread| fs::read_dir(thread.join("fd")).ok());
    let mut seen = HashSet::new();
    let nameless = |link: fs::DirEntry| {
        let file = fs::metadata(link.path()).ok().filter(|it| it.is_file() && it.nlink() == 0)?;
        seen.insert((file.dev(), file.ino())).then_some((fs::read_link(link.path()).ok()?, file))
    };
    links.flatten().flatten().filter_map(nameless).collect()
}
