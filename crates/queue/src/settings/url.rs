//! Reads a `postgres://` URL into keys and values.
//!
//! The parser of `tokio-postgres` cannot serve: it refuses most of libpq's keys, and it fills in a
//! missing port, which hides that `PGPORT` applies.

use std::ffi::OsString;

use agon_model::{Problem, keyword::nearest};
use agon_process::os_string;
use percent_encoding::percent_decode_str;

use super::keys::{KEYS, key_named};

/// The settings in `url`, in their order. A later one replaces an earlier one with the same key.
pub fn read_url(url: &str) -> Result<Vec<(&'static str, OsString)>, Problem> {
    let schemes = ["postgres://", "postgresql://"];
    let rest = schemes.iter().find_map(|scheme| url.strip_prefix(scheme)).ok_or_else(malformed)?;
    let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (login, place) = place.split_once('@').unwrap_or(("", place));
    // A further `@` may be the end of a password that was not encoded.
    if place.contains('@') || (query.contains('@') && !place.contains('/')) {
        return Err(malformed());
    }
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (servers, database) = place.split_once('/').unwrap_or((place, ""));
    let servers = servers.split(',').map(host_and_port);
    let (hosts, ports): (Vec<_>, Vec<_>) = servers.collect::<Option<_>>().ok_or_else(malformed)?;

    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let parts = [
        ("user", user),
        ("password", password),
        ("host", &hosts),
        ("port", &ports),
        ("dbname", database),
    ];
    let given = parts.into_iter().filter(|(_, value)| !value.is_empty());
    Ok(given.map(|(key, value)| (key, decode(value))).chain(read_query(query)?).collect())
}

/// Splits `HOST:PORT` or `[IPV6]:PORT`. Either part may be missing.
fn host_and_port(server: &str) -> Option<(&str, &str)> {
    let (host, port) = match server.strip_prefix('[') {
        None => server.split_once(':').unwrap_or((server, "")),
        Some(rest) => match rest.split_once(']').filter(|(host, _)| !host.is_empty())? {
            (host, "") => (host, ""),
            (host, after) => (host, after.strip_prefix(':')?),
        },
    };
    decode(port).as_encoded_bytes().iter().all(u8::is_ascii_digit).then_some((host, port))
}

fn read_query(query: &str) -> Result<Vec<(&'static str, OsString)>, Problem> {
    let mut settings = Vec::new();
    let mut may_be_in_password = query.contains('@');
    for setting in query.split('&').filter(|setting| !setting.is_empty()) {
        let (word, value) = setting.split_once('=').ok_or_else(malformed)?;
        let word = percent_decode_str(word).decode_utf8_lossy();
        let (key, value) = match (&*word, value) {
            ("ssl", "true") => ("sslmode", "require"),
            ("requiressl", _) if value.starts_with('1') => ("sslmode", "require"),
            ("requiressl", _) => ("sslmode", "prefer"),
            // This is the name that `tokio-postgres` has for it.
            ("keepalives_retries", _) => ("keepalives_count", value),
            _ => (key_named(&word).ok_or_else(|| unknown_key(&word, may_be_in_password))?, value),
        };
        may_be_in_password |= key.ends_with("password") || key.ends_with("secret");
        settings.push((key, decode(value)));
    }
    Ok(settings)
}

fn decode(text: &str) -> OsString {
    os_string(&Vec::from_iter(percent_decode_str(text)))
}

fn unknown_key(word: &str, may_be_in_password: bool) -> Problem {
    if may_be_in_password {
        return Problem::new(
            "the queue's URL has an unknown key, which is not shown since it may be part of a \
             password",
            "give the password in PGPASSWORD, or write %26 for `&` and %40 for `@` in it",
        );
    }
    let nearest = nearest(word, KEYS.iter().map(|&(key, _)| key)).unwrap_or_default();
    Problem::new(
        format!("the queue's URL has the unknown key `{}`", word.escape_debug()),
        format!("take it out, or did you mean `{nearest}`?"),
    )
}

fn malformed() -> Problem {
    Problem::new(
        "the queue's URL cannot be read",
        "write postgres://USER@HOST:PORT/DATABASE, with any settings after a `?`. Give the \
         password in PGPASSWORD, or in the URL with %40 for `@`, %2F for `/` and %3F for `?`",
    )
}
