//! Reports on standard error what the engine has inherited, and what it is allowed to do.

use std::{env, fs, io, net::TcpStream, path::Path};

use rustix::process::{getppid, test_kill_process};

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
        let tried = match argument.split_once('=') {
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
