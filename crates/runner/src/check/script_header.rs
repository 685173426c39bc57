//! Explains mistakes in a script's `#!` line, since the operating system's errors for them are
//! unclear.

use std::{fs::File, io::Read, path::Path};

use agon_process::READS_SCRIPT_HEADERS;

/// Returns advice if `program` is a script whose `#!` line is missing or broken.
pub fn advice(program: &Path) -> Option<&'static str> {
    if !READS_SCRIPT_HEADERS {
        return None;
    }
    let mut start = Vec::new();
    File::open(program).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.split(|&byte| byte == b'\n').next()?;
    match line {
        _ if start.contains(&0) => None,
        [b'#', b'!', .., b'\r'] => {
            Some("has Windows line ends, which spoil its `#!` line; save it with LF line ends")
        }
        [b'#', b'!', ..] => None,
        [0xef, 0xbb, 0xbf, b'#', b'!', ..] => {
            Some("has a byte order mark before its `#!` line; save it as UTF-8 without one")
        }
        _ => Some(
            "has no `#!` line, so it is run as a shell script; begin it with one such as \
             `#!/usr/bin/env python3`",
        ),
    }
}
