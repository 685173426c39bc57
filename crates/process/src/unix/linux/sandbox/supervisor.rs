//! Decides the system calls that the filter hands to the keeper.
//!
//! A call that proceeds is read again by the kernel, and another thread could change its path
//! meanwhile. So a file is opened only if Landlock agrees, and the keeper connects sockets itself.

use std::{
    fs, io,
    os::fd::{AsRawFd, BorrowedFd},
    path::{Path, PathBuf},
};

use rustix::{
    fs::{Mode, OFlags, fcntl_getfl, fcntl_setfl},
    io::Errno,
    net::{SocketAddrUnix, connect},
    process::{Pid, getpid},
};

use super::{
    calls::{Action, PathArgument, Rule},
    shared_memory::SharedMemory,
    waiting_call::{Answer, WaitingCall, path_in},
};
use crate::real_path;
use crate::system::platform::process_tree::stat_fields;

/// Interpreters try to write paths with these in them, and do as well without.
const UNMISSED_FILES: [&str; 4] = ["/proc/", "/dev/", "__pycache__", "hsperfdata"];

/// The keeper's side of the filter.
pub struct Supervisor {
    pub rules: Vec<Rule>,
    /// The folders that the engine may write, without links in their paths.
    pub writable: Vec<PathBuf>,
    pub shared_memory: SharedMemory,
}

/// An answer, and what the engine was not let do, if that is worth telling its author.
type Decision = (Answer, Option<String>);

impl Supervisor {
    /// Answers the call that waits on `listener`. If the sandbox refuses it, returns words that
    /// complete "the sandbox did not let it ...".
    pub fn answer(&mut self, listener: BorrowedFd) -> Option<String> {
        let call = WaitingCall::receive(listener)?;
        let is_for_call =
            |rule: &&Rule| rule.call == call.number() && !matches!(rule.action, Action::Fail(_));
        let (answer, refusal) = match self.rules.iter().find(is_for_call).map(|rule| rule.action) {
            Some(Action::Refuse(what)) => (Answer::Fail(Errno::ACCESS), Some(what.into())),
            Some(Action::Open(path)) => self.open(&call, path),
            Some(Action::Link(old, new)) => match [old, new].map(|it| shared_path(&call, it)) {
                [Some(old), Some(new)] => (done(self.shared_memory.link(&old, &new)), None),
                _ => (Answer::Proceed, None),
            },
            Some(Action::Unlink(path)) => match shared_path(&call, path) {
                Some(path) => (done(self.shared_memory.unlink(&path)), None),
                None => (Answer::Proceed, None),
            },
            Some(Action::ChangeMode(path)) => self.change_mode(&call, path),
            Some(Action::Connect) => (done(self.connect(&call)), None),
            Some(Action::Target(index)) => act_on(call.int(index)),
            Some(Action::Fail(_)) | None => (Answer::Fail(Errno::NOSYS), None),
        };
        call.answer(answer);
        refusal
    }

    fn is_writable(&self, path: &Path) -> bool {
        self.writable.iter().any(|folder| path.starts_with(folder))
    }

    fn open(&mut self, call: &WaitingCall, argument: PathArgument) -> Decision {
        let Some(written) = call.written_path(argument) else { return (Answer::Proceed, None) };
        if SharedMemory::is_for(&written) {
            let flags = OFlags::from_bits_retain(call.int(argument.1.unwrap_or(0) + 1) as u32);
            let opened = self.shared_memory.open(&written, flags);
            let give = |file| Answer::File(file, flags.contains(OFlags::CLOEXEC));
            return (opened.map_or_else(Answer::Fail, give), None);
        }
        let path = call.path_from(argument.0, &written);
        let real = real_path(&path).ok().or_else(|| real_path(path.parent()?).ok());
        let name = written.to_string_lossy();
        let is_missed = real.is_some_and(|real| !self.is_writable(&real))
            && !UNMISSED_FILES.iter().any(|part| name.contains(part));
        (Answer::Proceed, is_missed.then(|| format!("write `{name}`, which is not in its $TMPDIR")))
    }

    /// Landlock does not guard permissions, with which an engine could lock a rival's folder.
    fn change_mode(&self, call: &WaitingCall, argument: PathArgument) -> Decision {
        let written = call.written_path(argument);
        match written.map(|written| real_path(call.path_from(argument.0, &written))) {
            Some(Ok(path)) if self.is_writable(&path) => (Answer::Proceed, None),
            Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => (Answer::Proceed, None),
            _ => (Answer::Fail(Errno::ACCESS), Some("change a file's permissions".into())),
        }
    }

    /// Connects the engine's socket, if the address is a socket in a folder that it may write.
    fn connect(&self, call: &WaitingCall) -> rustix::io::Result<()> {
        let length = usize::try_from(call.int(2)).unwrap_or(0).min(size_of::<libc::sockaddr_un>());
        let address = call.bytes(1, length).ok_or(Errno::ACCESS)?;
        let written = path_in(address.get(size_of::<libc::sa_family_t>()..).unwrap_or_default());
        let flags = OFlags::PATH | OFlags::CLOEXEC;
        let target = rustix::fs::open(call.path_from(None, written), flags, Mode::empty())?;
        let target_path = format!("/proc/self/fd/{}", target.as_raw_fd());
        if !fs::read_link(&target_path).is_ok_and(|real| self.is_writable(&real)) {
            return Err(Errno::ACCESS);
        }
        // The keeper must not wait for a listener that accepts nothing.
        let socket = call.descriptor(0)?;
        let flags = fcntl_getfl(&socket)?;
        fcntl_setfl(&socket, flags | OFlags::NONBLOCK)?;
        let connected = SocketAddrUnix::new(target_path).and_then(|to| connect(&socket, &to));
        fcntl_setfl(&socket, flags).and(connected)
    }
}

fn done(result: rustix::io::Result<()>) -> Answer {
    result.map_or_else(Answer::Fail, |()| Answer::Done)
}

fn shared_path(call: &WaitingCall, argument: PathArgument) -> Option<PathBuf> {
    call.written_path(argument).filter(|path| SharedMemory::is_for(path))
}

/// Lets the engine act on the process `id`, or on the group that `-id` leads, if that is its own.
fn act_on(id: i32) -> Decision {
    // Field 4 is the parent's id.
    let parent = |&pid: &Pid| Pid::from_raw(stat_fields(pid, [4])?[0] as i32);
    let target = id.checked_abs().and_then(Pid::from_raw);
    match target.filter(|&target| stat_fields(target, [4]).is_some()) {
        None => (Answer::Fail(Errno::SRCH), None),
        Some(it) if std::iter::successors(parent(&it), parent).any(|above| above == getpid()) => {
            (Answer::Proceed, None)
        }
        Some(_) => (Answer::Fail(Errno::PERM), Some("act on another program's process".into())),
    }
}
