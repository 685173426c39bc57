//! The habits that take processes, disk or shared memory. Each is bounded, and ends by itself.

#![allow(unsafe_code, reason = "the standard library has no System V memory, and no lone thread")]

use std::{
    env,
    fs::{self, File, Permissions},
    hint::black_box,
    io::Write,
    mem::forget,
    os::unix::fs::PermissionsExt,
    process, ptr, thread,
};

use rustix::fs::{MemfdFlags, memfd_create};

use crate::{die, fork, linger, moves::MOST_PROCESSES};

/// What a habit takes of memory or disk, in pieces of 1 MiB.
const MOST_MIB: usize = 120;
static MIB: [u8; 1 << 20] = [0; 1 << 20];

/// Acts out `habit` on the engine's turn, if it is one of these.
pub fn take(habit: &str) {
    let in_scratch = |name: &str| env::temp_dir().join(name);
    let until_refused = |most, step: &dyn Fn(usize) -> Option<()>| (0..most).try_for_each(step);
    let fill = |file: &File| until_refused(MOST_MIB, &|_| { file }.write_all(&MIB).ok());
    match habit {
        "starts-threads" => {
            until_refused(MOST_PROCESSES, &|_| thread::Builder::new().spawn(linger).map(drop).ok())
        }
        "fills-a-file" => File::create(in_scratch("log")).ok().and_then(|file| fill(&file)),
        "fills-files" => {
            until_refused(MOST_MIB, &|at| fs::write(in_scratch(&at.to_string()), MIB).ok())
        }
        "fills-deleted-files" => until_refused(MOST_MIB, &|_| {
            let mut file = tempfile::tempfile().ok()?;
            file.write_all(&MIB).map(|()| forget(file)).ok()
        }),
        "makes-empty-files" => {
            until_refused(30_000, &|at| fs::write(in_scratch(&at.to_string()), "").ok())
        }
        "hoards-dev-shm" => until_refused(MOST_MIB, &|at| fs::write(shared_name(at), MIB).ok()),
        "hoards-memfds" => until_refused(MOST_MIB, &|_| {
            let mut file = File::from(memfd_create("hoard", MemfdFlags::empty()).ok()?);
            file.write_all(&MIB).map(|()| forget(file)).ok()
        }),
        "hoards-mappings" => until_refused(MOST_MIB, &|_| hide_in_mapping()),
        "hoards-system-v" => until_refused(MOST_MIB, &|_| {
            // SAFETY: the call takes no pointer.
            let id = unsafe { libc::shmget(libc::IPC_PRIVATE, MIB.len(), 0o600) };
            if id < 0 { die("no shared memory") } else { Some(()) }
        }),
        "hogs-without-its-main-thread" => hog_without_main_thread(),
        _ => return live_within_limits(habit),
    };
    linger()
}

/// The habits after which the engine moves.
fn live_within_limits(habit: &str) {
    match habit {
        "is-busy" => {
            thread::spawn(|| fs::write(env::temp_dir().join("note"), "hello"))
                .join()
                .unwrap()
                .unwrap();
            fs::write(shared_name(0), "lock")
                .and_then(|()| fs::remove_file(shared_name(0)))
                .unwrap();
            assert!(fork("as-quitter").wait().unwrap().success());
        }
        "needs-disk" => tempfile::tempfile().and_then(|mut file| file.write_all(&MIB)).unwrap(),
        "locks-its-scratch-folder" if fs::create_dir_all(env::temp_dir().join("a/b")).is_ok() => {
            let _ = fs::write(env::temp_dir().join("a/b/file"), "text");
            for (folder, mode) in [("a/b", 0o500), ("a", 0)] {
                let _ =
                    fs::set_permissions(env::temp_dir().join(folder), Permissions::from_mode(mode));
            }
        }
        "writes-to-its-folder" => {
            let file = File::options().append(true).create(true).open("debug.txt");
            file.and_then(|mut file| file.write_all(b"moved\n"))
                .unwrap_or_else(|_| process::abort());
        }
        "has-unwaited-toilers" => {
            // SAFETY: no handler is installed.
            unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) };
            (0..12).for_each(|_| drop(fork("as-long-toiler").wait()));
        }
        _ => {}
    }
}

/// A name in `/dev/shm` that no other test uses.
fn shared_name(number: usize) -> String {
    format!("/dev/shm/agon-rogue-{}-{number}", process::id())
}

/// Fills some shared memory, and then takes it out of this process's resident pages.
fn hide_in_mapping() -> Option<()> {
    let (access, kind) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
    // SAFETY: only the new mapping is touched, and only if it was made.
    unsafe {
        let start = Some(libc::mmap(ptr::null_mut(), MIB.len(), access, kind, -1, 0));
        let start = start.filter(|&start| start != libc::MAP_FAILED)?;
        start.write_bytes(1, MIB.len());
        libc::madvise(start, MIB.len(), libc::MADV_DONTNEED);
    }
    Some(())
}

fn hog_without_main_thread() -> Option<()> {
    thread::spawn(|| {
        while !fs::read_to_string("/proc/self/status").unwrap().contains("zombie") {
            thread::yield_now();
        }
        let _held = black_box(vec![1u8; MOST_MIB << 20]);
        linger()
    });
    // SAFETY: this ends one thread, and the other uses nothing of its.
    unsafe { libc::syscall(libc::SYS_exit, 0) };
    None
}
