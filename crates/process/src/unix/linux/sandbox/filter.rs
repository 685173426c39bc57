//! Compiles and installs the system call filter.

use std::{
    collections::BTreeMap,
    io,
    os::fd::{FromRawFd, OwnedFd},
};

use libc::{
    BPF_ABS, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_ERRNO, SECCOMP_RET_TRACE,
    SECCOMP_RET_USER_NOTIF, c_long,
};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};

use super::calls::{Action, Condition, Rule};

/// On x86-64, a call with this bit in its number has a second meaning, which no rule would match.
const X32_BIT: u32 = 1 << 30;

/// Whether the kernel has filters, and agon can make one for this processor.
pub fn is_available() -> bool {
    let action = &SECCOMP_RET_USER_NOTIF;
    // SAFETY: the call only reads the number that `action` points to.
    let known =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, action) };
    known == 0 && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

/// Whether this process can have its calls supervised. It cannot if they are already, as in some
/// containers.
pub fn can_hand_over_calls() -> bool {
    let rule = Rule { call: libc::SYS_connect, conditions: Vec::new(), action: Action::Connect };
    install(&[rule], true).is_ok()
}

/// Installs `rules` in this process. If `is_supervised`, returns the descriptor on which the calls
/// for the supervisor arrive.
pub fn install(rules: &[Rule], is_supervised: bool) -> io::Result<Option<OwnedFd>> {
    let mut by_answer = BTreeMap::<u32, Vec<&Rule>>::new();
    for rule in rules {
        let answer = match rule.action {
            Action::Fail(error) => SECCOMP_RET_ERRNO | error as u32,
            _ if is_supervised => SECCOMP_RET_USER_NOTIF,
            Action::Refuse(_) | Action::Connect => SECCOMP_RET_ERRNO | libc::EACCES as u32,
            Action::Target(_) => SECCOMP_RET_ERRNO | libc::EPERM as u32,
            Action::Open(_) | Action::Link(..) | Action::Unlink(_) | Action::ChangeMode(_) => {
                continue;
            }
        };
        by_answer.entry(answer).or_default().push(rule);
    }
    rustix::thread::set_no_new_privs(true)?;
    let mut listener = None;
    // A compiled filter has only one answer. Of several filters, the kernel obeys the strictest.
    for (answer, rules) in by_answer {
        let program = compile(&rules, answer).map_err(io::Error::other)?;
        listener = load(&program, answer == SECCOMP_RET_USER_NOTIF)?.or(listener);
    }
    Ok(listener)
}

fn compile(rules: &[&Rule], answer: u32) -> Result<BpfProgram, BackendError> {
    let condition = |(index, test, value): &Condition| {
        SeccompCondition::new(*index, SeccompCmpArgLen::Dword, test.clone(), *value as u32 as u64)
    };
    let mut by_call = BTreeMap::<c_long, Vec<SeccompRule>>::new();
    for rule in rules {
        let alternatives = by_call.entry(rule.call).or_default();
        if !rule.conditions.is_empty() {
            let conditions = rule.conditions.iter().map(condition).collect::<Result<_, _>>()?;
            alternatives.push(SeccompRule::new(conditions)?);
        }
    }
    // The library cannot name every answer, so a stand-in is compiled and then replaced.
    let (stand_in, processor) = (SeccompAction::Trace(0), std::env::consts::ARCH.try_into()?);
    let filter = SeccompFilter::new(by_call, SeccompAction::Allow, stand_in, processor)?;
    let step = |code: u32, skipped_if_false, k| sock_filter {
        code: code as u16,
        jt: 0,
        jf: skipped_if_false,
        k,
    };
    let with_answer = |it: sock_filter| match it == step(BPF_RET | BPF_K, 0, SECCOMP_RET_TRACE) {
        true => step(BPF_RET | BPF_K, 0, answer),
        false => it,
    };
    let refuse_x32 = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, 1, X32_BIT),
        step(BPF_RET | BPF_K, 0, SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    let compiled = BpfProgram::try_from(filter)?.into_iter().map(with_answer);
    Ok(refuse_x32.into_iter().chain(compiled).collect())
}

fn load(program: &[sock_filter], has_listener: bool) -> io::Result<Option<OwnedFd>> {
    let program =
        libc::sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut().cast() };
    // Without this flag, older kernels slow a filtered process down to guard its secrets.
    let mut flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    if has_listener {
        flags |= libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    }
    // SAFETY: the kernel only reads the program, whose steps have the layout that it expects. With
    // a listener, the result is a new descriptor that nothing else owns.
    unsafe {
        match libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) {
            ..0 => Err(io::Error::last_os_error()),
            result => Ok(has_listener.then(|| OwnedFd::from_raw_fd(result as i32))),
        }
    }
}
