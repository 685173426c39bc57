//! Reports on standard error what the engine has inherited, and what it is allowed to do.

#![allow(unsafe_code, reason = "only the C library truncates a file by its path")]

use std::{
    env,
    ffi::CString,
    fs, io,
    net::{TcpListener, TcpStream, UdpSocket},
    os::unix::{
        fs::PermissionsExt,
        net::{UnixDatagram, UnixListener, UnixStream},
    },
    path::Path,
};

use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, getppid, kill_process, setpriority_process, test_kill_process},
};

use crate::fork;

pub fn report() {
    let is_open = |number: &u32| Path::new(&format!("/proc/self/fd/{number}")).is_symlink();
    eprintln!("descriptors: {:?}", Vec::from_iter((0..100).filter(is_open)));
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    for (name, mask) in status.lines().filter_map(|line| line.split_once(":\t")) {
        if let ("SigIgn" | "SigBlk", Ok(mask)) = (name, u64::from_str_radix(mask, 16)) {
            // A Rust program ignores SIGPIPE by itself, and the C library keeps 32 and 33.
            eprintln!("{name}: {:x}", mask & !(1 << 12 | 3 << 31));
        }
    }

    let tell = |what: &str, tried: io::Result<()>| {
        eprintln!("{what}: {:?}", tried.map_err(|error| error.kind()));
    };
    let scratch = env::temp_dir();
    eprintln!("scratch: {}", scratch.display());
    tell("write scratch", tempfile::tempfile_in(scratch).map(drop));
    tell("signal parent", getppid().map_or(Ok(()), test_kill_process).map_err(io::Error::from));
    // The rest is what the test asks for, as in `read=PATH`, `write=PATH` or `connect=PORT`.
    for argument in env::args().skip(2) {
        let tried = match argument
            .replace("SCRATCH", &env::temp_dir().to_string_lossy())
            .split_once('=')
        {
            Some(("listen", _)) => TcpListener::bind("127.0.0.1:0").map(drop),
            Some(("udp", _)) => UdpSocket::bind("127.0.0.1:0").map(drop),
            Some(("datagram", path)) => {
                UnixDatagram::pair().and_then(|it| it.0.send_to(b"x", path)).map(drop)
            }
            Some(("unix", path)) => UnixStream::connect(path).map(drop),
            Some(("serve", path)) => {
                UnixListener::bind(path).and_then(|_open| UnixStream::connect(path)).map(drop)
            }
            Some(("chmod", path)) => fs::set_permissions(path, fs::Permissions::from_mode(0o750)),
            Some(("truncate", path)) => truncate(path),
            Some(("empty", path)) => {
                rustix::fs::open(path, OFlags::RDONLY | OFlags::TRUNC, Mode::empty())
                    .map(drop)
                    .map_err(Into::into)
            }
            Some(("nice", _)) => setpriority_process(getppid(), 19).map_err(Into::into),
            Some(("kill", _)) => {
                let mut child = fork("as-lingering-daemon");
                kill_process(Pid::from_child(&child), Signal::KILL)
                    .map_err(Into::into)
                    .and_then(|()| child.wait())
                    .map(drop)
            }
            Some(("read", path)) => fs::read(path).map(drop),
            Some(("write", path)) => {
                fs::File::options().append(true).create(true).open(path).map(drop)
            }
            Some(("connect", port)) => TcpStream::connect(format!("127.0.0.1:{port}")).map(drop),
            _ => Err(io::ErrorKind::InvalidInput.into()),
        };
        tell(&argument, tried);
    }
}

fn truncate(path: &str) -> io::Result<()> {
    // SAFETY: the path ends with a zero, and outlives the call.
    let result = unsafe { libc::truncate(CString::new(path)?.as_ptr(), 0) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
