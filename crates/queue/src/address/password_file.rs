//! Looks up a password in a file such as `~/.pgpass`.
//!
//! A line is `HOST:PORT:DATABASE:USER:PASSWORD`. The file is compared byte for byte, as libpq does
//! it, so it has no encoding.

use std::{fs, io::ErrorKind, path::Path};

use agon_model::Problem;
use agon_process::is_open_to_others;

/// The contents of a password file. It has no `Debug`, since it holds passwords.
#[derive(Default)]
pub struct PasswordFile(Vec<u8>);

impl PasswordFile {
    /// Reads `file`. A missing file has no passwords. The error says why a file must be ignored.
    pub fn read(file: &Path) -> Result<Self, Problem> {
        let ignored = |why: &dyn std::fmt::Display, remedy: &str| {
            Problem::new(format!("the password file {} is ignored: {why}", file.display()), remedy)
        };
        let unreadable = |cause| ignored(&cause, "let this user read it");
        let facts = match fs::metadata(file) {
            Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Self::default());
            }
            facts => facts.map_err(unreadable)?,
        };
        if !facts.is_file() {
            return Err(ignored(&"it is not a plain file", "name another in PGPASSFILE"));
        }
        if is_open_to_others(&facts) {
            return Err(ignored(&"other users have access to it", "run `chmod 600` on it"));
        }
        fs::read(file).map(Self).map_err(unreadable)
    }

    /// The password in the first line that matches `wanted`: the host, port, database and user.
    pub fn find(&self, wanted: [&str; 4]) -> Option<Vec<u8>> {
        let lines = self.0.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
        let mut matching = lines.filter_map(|mut line| {
            while let Some(shorter) = line.strip_suffix(b"\r") {
                line = shorter;
            }
            wanted.into_iter().try_fold(line, after_field)
        });
        matching.next().map(unescaped_field).filter(|password| !password.is_empty())
    }
}

/// The rest of `line` after its first field, if that field is `*` or spells `wanted`. As in libpq,
/// a colon within `wanted`, such as one of an IPv6 address, matches with or without a backslash.
fn after_field<'a>(line: &'a [u8], wanted: &str) -> Option<&'a [u8]> {
    line.strip_prefix(b"*:").or_else(|| {
        let rest = wanted.bytes().try_fold(line, |rest, byte| {
            rest.strip_prefix(b"\\").unwrap_or(rest).strip_prefix(&[byte])
        })?;
        rest.strip_prefix(b":")
    })
}

/// The first field of `line`. A backslash stands for the byte after it.
fn unescaped_field(line: &[u8]) -> Vec<u8> {
    let (mut bytes, mut field) = (line.iter().copied(), Vec::new());
    while let Some(byte) = bytes.next().filter(|&byte| byte != b':') {
        field.push(if byte == b'\\' { bytes.next().unwrap_or(byte) } else { byte });
    }
    field
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_matching_line_gives_the_password() {
        for (host, text, password) in [
            ("db", "db:5432:games:me:right", Some("right")),
            ("db", "*:*:*:*:right\n*:*:*:*:later\n", Some("right")),
            (
                "db",
                "db:1:*:*:a\ndb:*:x:*:b\ndb:*:*:you:c\nd:*:*:*:d\n*:*:*:me:right",
                Some("right"),
            ),
            ("db", "\n#*:*:*:*:a\r\n*:*:*:*:right\r\n", Some("right")),
            ("db", r"*:*:*:*:a\:b\\c\d:ignored", Some(r"a:b\cd")),
            ("db", r"*:*:*:*: a \", Some(r" a \")),
            ("::1", r"\:\:1:*:*:*:right", Some("right")),
            ("::1", "::1:*:*:*:right", Some("right")),
            ("db", r"\*:*:*:*:a", None),
            ("db", "d*:*:*:*:a\nDB:*:*:*:b\n db:*:*:*:c\ndbs:*:*:*:d", None),
            ("db", "*:*:*:*", None),
            ("db", "*:*:*:*:\n*:*:*:*:later", None),
        ] {
            let found = PasswordFile(text.into()).find([host, "5432", "games", "me"]);
            assert_eq!(found.as_deref(), password.map(str::as_bytes), "{text}");
        }
    }
}
