//! The system calls that a sandboxed engine may not make freely. The filter and the supervisor
//! both follow this list.

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};

use super::file_rules::{STOPS_SIGNALS, STOPS_TRUNCATION};
use crate::{guards::Guards, refusal::Refusal};

/// The `libc` crate lacks these on some processors.
const SYS_FCHMODAT2: c_long = 452;
const SYS_SETXATTRAT: c_long = 463;
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;
const IOPRIO_WHO_PROCESS: c_int = 1;

/// A test of the argument at an index.
pub type Condition = (u8, SeccompCmpOp, c_int);

/// A system call, and what is done with it if its arguments meet all the `conditions`.
pub struct Rule {
    pub call: c_long,
    pub conditions: Vec<Condition>,
    pub action: Action,
}

/// Where a call has a path: the index of the argument with the descriptor that it starts from, if
/// that is not the working folder, and the index of the path itself.
#[derive(Clone, Copy, PartialEq)]
pub struct PathArgument(pub Option<usize>, pub Option<usize>);

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// It fails with this error, and the keeper is not asked.
    Fail(c_int),
    /// It is refused. The text completes "the sandbox did not let it ...".
    Refuse(&'static str),
    /// It opens a file for writing. Its flags follow its path.
    Open(PathArgument),
    Link(PathArgument, PathArgument),
    Unlink(PathArgument),
    ChangeMode(PathArgument),
    Connect,
    /// It acts on the process whose id is the argument at this index.
    Target(usize),
}

/// The rules for an engine whose first process has the id `own`.
pub fn rules(guards: &Guards, own: c_int) -> Vec<Rule> {
    let mut list = RuleList(Vec::new());
    list.network();
    list.files(guards);
    list.other_processes(guards, own);
    list.kernel_objects(guards);
    list.0
}

struct RuleList(Vec<Rule>);

fn has_bits(index: u8, bits: c_int) -> Condition {
    (index, MaskedEq(bits as u64), bits)
}

fn at(index: usize) -> PathArgument {
    PathArgument(Some(index), Some(index + 1))
}

impl RuleList {
    fn add(&mut self, calls: &[c_long], conditions: &[Condition], action: Action) {
        let rule = |&call| Rule { call, conditions: conditions.to_vec(), action };
        self.0.extend(calls.iter().map(rule));
    }

    /// Only connected Unix sockets are left. A datagram could be sent to any address.
    fn network(&mut self) {
        let (makers, refusal) = (&[SYS_socket, SYS_socketpair], Action::Refuse(Refusal::NETWORK));
        self.add(makers, &[(0, Ne, AF_UNIX)], refusal);
        // This bit is set in the types of datagram and raw sockets, and in no other.
        self.add(makers, &[has_bits(1, SOCK_DGRAM)], refusal);
        self.add(&[SYS_connect], &[], Action::Connect);
    }

    fn files(&mut self, guards: &Guards) {
        self.opening(SYS_openat, at(0), 2, guards);
        self.add(&[SYS_linkat], &[], Action::Link(at(0), at(2)));
        self.add(&[SYS_unlinkat], &[], Action::Unlink(at(0)));
        self.add(&[SYS_fchmodat, SYS_FCHMODAT2], &[], Action::ChangeMode(at(0)));
        self.add(&[SYS_fchmod], &[], Action::ChangeMode(PathArgument(Some(0), None)));
        #[cfg(target_arch = "x86_64")]
        {
            let first = PathArgument(None, Some(0));
            self.opening(SYS_open, first, 1, guards);
            self.add(&[SYS_link], &[], Action::Link(first, PathArgument(None, Some(1))));
            self.add(&[SYS_unlink], &[], Action::Unlink(first));
            self.add(&[SYS_chmod], &[], Action::ChangeMode(first));
        }
        if guards.landlock < STOPS_TRUNCATION {
            self.add(&[SYS_truncate], &[], Action::Fail(EACCES));
        }
        // An access list is such an attribute, and can change a file's permissions.
        let setters = [SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_SETXATTRAT];
        self.add(&setters, &[], Action::Fail(EOPNOTSUPP));
        // This would fill a disk in one step. The C library then writes the file itself.
        self.add(&[SYS_fallocate], &[], Action::Fail(EOPNOTSUPP));
        // A filter cannot see what these do. Programs fall back on older calls.
        self.add(&[SYS_openat2, SYS_io_uring_setup, SYS_clone3], &[], Action::Fail(ENOSYS));
    }

    fn opening(&mut self, call: c_long, path: PathArgument, flags: u8, guards: &Guards) {
        for mode in [O_WRONLY, O_RDWR] {
            self.add(&[call], &[has_bits(flags, mode)], Action::Open(path));
        }
        // Opening a file can truncate it even in the modes that need no right to write.
        for mode in [O_RDONLY, O_WRONLY | O_RDWR] {
            let truncates = (flags, MaskedEq((O_WRONLY | O_RDWR | O_TRUNC) as u64), mode | O_TRUNC);
            if guards.landlock < STOPS_TRUNCATION {
                self.add(&[call], &[truncates], Action::Fail(EACCES));
            }
        }
    }

    fn other_processes(&mut self, guards: &Guards, own: c_int) {
        let is_other = |index| vec![(index, Ne, 0), (index, Ne, own)];
        let scheduling =
            [SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr];
        self.add(&scheduling, &is_other(0), Action::Target(0));
        self.add(&[SYS_prlimit64], &is_other(0), Action::Target(0));
        for (call, one_process) in
            [(SYS_setpriority, PRIO_PROCESS as c_int), (SYS_ioprio_set, IOPRIO_WHO_PROCESS)]
        {
            self.add(&[call], &[(0, Ne, one_process)], Action::Fail(EPERM));
            self.add(&[call], &is_other(1), Action::Target(1));
        }
        if guards.landlock < STOPS_SIGNALS {
            let signals =
                [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
            self.add(&signals, &is_other(0), Action::Target(0));
            self.add(&[SYS_pidfd_send_signal], &[], Action::Fail(ENOSYS));
            // These have the kernel send a signal when a file is ready.
            let owners =
                [(SYS_fcntl, [F_SETOWN, F_SETOWN_EX]), (SYS_ioctl, [FIOSETOWN, SIOCSPGRP])];
            for (call, commands) in owners {
                for command in commands {
                    self.add(&[call], &[(1, Eq, command)], Action::Fail(EPERM));
                }
            }
        }
    }

    /// What would outlast the engine, or hide from the keeper what it uses.
    fn kernel_objects(&mut self, guards: &Guards) {
        let queues = [SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink];
        self.add(&queues, &[], Action::Refuse("use a message queue"));
        let semaphores = [SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl];
        self.add(&semaphores, &[], Action::Refuse("use System V semaphores"));
        if !guards.has_namespaces {
            let calls = [SYS_shmget, SYS_shmat, SYS_shmctl];
            self.add(&calls, &[], Action::Refuse("use System V shared memory"));
        }
        let unneeded = [SYS_add_key, SYS_request_key, SYS_keyctl, SYS_memfd_secret];
        self.add(&unneeded, &[], Action::Fail(ENOSYS));
        self.add(&[SYS_unshare, SYS_setns], &[], Action::Fail(EPERM));
        self.add(&[SYS_clone], &[has_bits(0, CLONE_NEWUSER)], Action::Fail(EPERM));
        self.add(&[SYS_prctl], &[(0, Eq, PR_SET_DUMPABLE)], Action::Fail(EPERM));
    }
}
