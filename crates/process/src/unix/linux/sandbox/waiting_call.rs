//! A system call that the filter has handed to the keeper: reading its arguments, and answering it.

use std::{
    ffi::OsStr,
    fs::File,
    os::{
        fd::{AsRawFd, BorrowedFd, OwnedFd},
        unix::{ffi::OsStrExt, fs::FileExt},
    },
    path::{Path, PathBuf},
};

use rustix::{
    io::Errno,
    process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open},
};

use super::calls::PathArgument;
use crate::system::platform::process_tree::{number_after, text_of};

/// A call whose thread waits for the keeper's answer.
pub struct WaitingCall<'a> {
    listener: BorrowedFd<'a>,
    notice: libc::seccomp_notif,
}

pub enum Answer {
    /// The kernel carries the call out, if Landlock allows it.
    Proceed,
    /// The keeper has carried it out.
    Done,
    /// The keeper has opened this file for it. The flag says whether it is closed on `exec`.
    File(OwnedFd, bool),
    Fail(Errno),
}

impl<'a> WaitingCall<'a> {
    /// Takes the call that has made `listener` readable, unless its thread has been interrupted.
    pub fn receive(listener: BorrowedFd<'a>) -> Option<Self> {
        // SAFETY: all zeros is a valid notice, which the call only fills in.
        unsafe {
            let mut notice: libc::seccomp_notif = std::mem::zeroed();
            let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
            (libc::ioctl(listener.as_raw_fd(), request, &mut notice) == 0)
                .then_some(Self { listener, notice })
        }
    }

    pub fn number(&self) -> libc::c_long {
        self.notice.data.nr.into()
    }

    /// The argument at `index`, as a C `int`.
    pub fn int(&self, index: usize) -> i32 {
        self.notice.data.args[index] as i32
    }

    /// Up to `length` bytes from where the argument at `index` points.
    pub fn bytes(&self, index: usize, length: usize) -> Option<Vec<u8>> {
        let (memory, mut bytes) = (File::open(self.in_proc("mem")).ok()?, vec![0; length]);
        let read = memory.read_at(&mut bytes, self.notice.data.args[index]).ok()?;
        bytes.truncate(read);
        Some(bytes)
    }

    /// The path that `argument` gives, as the engine wrote it.
    pub fn written_path(&self, argument: PathArgument) -> Option<PathBuf> {
        match argument.1 {
            Some(index) => self.bytes(index, libc::PATH_MAX as usize).map(|it| path_in(&it).into()),
            None => Some(PathBuf::new()),
        }
    }

    /// A path by which the keeper finds what the engine calls `written`, starting from the
    /// descriptor in the argument `start`.
    pub fn path_from(&self, start: Option<usize>, written: &Path) -> PathBuf {
        if let Ok(inside) = written.strip_prefix("/proc/self") {
            return self.in_proc("").join(inside);
        }
        let start = match start.map(|index| self.int(index)) {
            None | Some(libc::AT_FDCWD) => self.in_proc("cwd"),
            Some(descriptor) => self.in_proc(&format!("fd/{descriptor}")),
        };
        if written == "" { start } else { start.join(written) }
    }

    /// A copy of the descriptor that is the argument at `index`.
    pub fn descriptor(&self, index: usize) -> rustix::io::Result<OwnedFd> {
        let process = number_after("Tgid:", &text_of(self.in_proc("status")));
        let process = process.and_then(|id| Pid::from_raw(id as i32)).ok_or(Errno::SRCH)?;
        let process = pidfd_open(process, PidfdFlags::empty())?;
        pidfd_getfd(process, self.int(index), PidfdGetfdFlags::empty())
    }

    fn in_proc(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.notice.pid).into()
    }

    /// Lets the thread go on. If it has ended meanwhile, nothing happens.
    pub fn answer(self, answer: Answer) {
        let (id, listener) = (self.notice.id, self.listener.as_raw_fd());
        let (error, flags) = match answer {
            Answer::Proceed => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Answer::Done => (0, 0),
            Answer::Fail(error) => (-error.raw_os_error(), 0),
            Answer::File(file, closes_on_exec) => {
                let given = libc::seccomp_notif_addfd {
                    id,
                    flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
                    srcfd: file.as_raw_fd() as u32,
                    newfd: 0,
                    newfd_flags: if closes_on_exec { libc::O_CLOEXEC as u32 } else { 0 },
                };
                // SAFETY: the kernel only reads `given`.
                if unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &given) } >= 0 {
                    return;
                }
                (-libc::EMFILE, 0)
            }
        };
        let reply = libc::seccomp_notif_resp { id, val: 0, error, flags };
        // SAFETY: the kernel only reads `reply`.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &reply) };
    }
}

/// The path in `bytes`, which ends at the first zero.
pub fn path_in(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(&bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]))
}
