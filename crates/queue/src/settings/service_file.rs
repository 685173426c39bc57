//! Reads a service, which is a named group of settings, from a file such as `~/.pg_service.conf`.

use std::{ffi::OsString, fs, path::Path};

use agon_model::Problem;
use agon_process::os_string;

use super::keys::key_named;

/// The settings of `service` in `file`, or `None` if the file has no such service.
pub fn read_service(
    file: &Path,
    service: &str,
) -> Result<Option<Vec<(&'static str, OsString)>>, Problem> {
    let text = fs::read(file).map_err(|cause| {
        let cause = format!("the service file {} cannot be read: {cause}", file.display());
        Problem::new(cause, "mend it, or name another in PGSERVICEFILE")
    })?;
    let heading = format!("[{service}]");
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).zip(1..);
    if !lines.any(|(line, _)| line.starts_with(heading.as_bytes())) {
        return Ok(None);
    }
    let group = lines.take_while(|(line, _)| !line.starts_with(b"["));
    let settings = group.filter(|(line, _)| !line.is_empty() && !line.starts_with(b"#"));
    let read = settings.map(|(line, number)| {
        read_setting(line).ok_or_else(|| {
            Problem::new(
                format!("line {number} of {} is not a setting", file.display()),
                "write KEY=VALUE with no spaces around the `=`, and any key of libpq but `service`",
            )
        })
    });
    read.collect::<Result<_, _>>().map(Some)
}

fn read_setting(line: &[u8]) -> Option<(&'static str, OsString)> {
    let mut parts = line.splitn(2, |&byte| byte == b'=');
    let key = key_named(str::from_utf8(parts.next()?).ok()?).filter(|&key| key != "service")?;
    Some((key, os_string(parts.next()?)))
}
