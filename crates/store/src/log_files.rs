//! Names and writes the log files in an event's folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use agon_model::{
    FileError, NoStartCause,
    escape::{printable_lines, slug},
};
use agon_process::rename;

use crate::named_files::path_for;

/// The name of the folder of logs, inside an event's folder.
pub const LOGS: &str = "logs";

/// A log first has the lines that agon exchanged with the engines. Then each side's standard error
/// follows, under a heading that begins with this text.
pub const STDERR_HEADING: &str = "\nThe end of standard error, ";

/// The exchange begins with this line. What comes before it may hold this machine's paths.
pub const EXCHANGE_HEADING: &str =
    "\nSeconds, then > for a line from agon, < for one to it, ? for one unasked:\n";

/// What a game's log calls the two engines.
pub const SIDES: [&str; 2] = ["White", "Black"];

/// The part of a game's log that is about the engine on `side` alone: what it was sent, what it
/// answered, and its standard error. `log` may lack its start.
pub fn one_side(log: &str, side: &str) -> String {
    let (exchange, errors) = log.split_at(log.find(STDERR_HEADING).unwrap_or(log.len()));
    let exchange =
        exchange.split_once(EXCHANGE_HEADING).or(exchange.split_once('\n')).unwrap_or_default().1;
    let is_own = |line: &&str| line.split_whitespace().nth(1) == Some(side);
    let lines = String::from_iter(exchange.lines().filter(is_own).flat_map(|line| [line, "\n"]));
    // An engine can write a heading itself. These cuts can then only take away from its own text.
    let [white, black] = SIDES.map(|side| format!("{STDERR_HEADING}{side}:\n"));
    let errors = match side == SIDES[0] {
        true => errors.split(&black).next().filter(|own| own.starts_with(&white)),
        false => errors.rfind(&black).map(|start| &errors[start..]),
    };
    format!("{EXCHANGE_HEADING}{lines}{}", errors.unwrap_or_default())
}

/// The name of the log that is saved when `engine` fails to start.
pub fn start_name(engine: &str) -> String {
    format!("{}~start", slug(engine))
}

/// The name of the log of the latest build of `engine`.
pub fn build_name(engine: &str) -> String {
    format!("{}~build", slug(engine))
}

/// The name of the log that says why `engine` was left out.
pub fn no_start_name(engine: &str, cause: NoStartCause) -> String {
    if cause.is_unbuilt() { build_name(engine) } else { start_name(engine) }
}

/// Where an event's folder keeps the log called `name`.
pub fn path(folder: &Path, name: &str) -> PathBuf {
    path_for(&folder.join(LOGS), name, ".log")
}

/// The name of the file that holds the input of the log called `name`.
pub fn input_name(name: &str) -> String {
    format!("{name}.input")
}

/// A log, before it is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    /// The text for people to read.
    pub text: String,
    /// After a forfeit, what the process at fault was sent.
    pub input: Option<String>,
}

impl From<String> for Log {
    fn from(text: String) -> Self {
        Self { text, input: None }
    }
}

/// The log called `name` in an event's folder, if it is there.
pub fn read(folder: &Path, name: &str) -> Option<Log> {
    let read = |path| fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let path = path(folder, name);
    Some(Log { input: read(path.with_extension("input")), text: read(path)? })
}

/// Writes `logs/NAME.log` in an event's folder, and `logs/NAME.input` if the log has an input.
/// Earlier files of those names first get a number, as in `NAME.log.1`, unless nothing is new.
/// Control characters in the text are escaped here, because it may come from another machine.
pub fn save(folder: &Path, name: &str, log: &Log) -> Result<PathBuf, FileError> {
    let logs = folder.join(LOGS);
    fs::create_dir_all(&logs).map_err(FileError::writing(&logs))?;
    let path = path(folder, name);
    let input = path.with_extension("input");
    // The log tells its reader to use the input, whose name may have got a digest.
    let text = log
        .text
        .replace(&input_name(name), &input.file_name().unwrap_or_default().to_string_lossy());
    let text = printable_lines(&text.replace('\t', "    "));
    if log.input.is_none() && fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(path);
    }
    let number = (1..).find(|n: &u32| !path.with_added_extension(n.to_string()).exists());
    for old in [&path, &input].into_iter().filter(|old| old.exists()) {
        let numbered = old.with_added_extension(number.unwrap_or(0).to_string());
        rename(old, &numbered).map_err(FileError::writing(&numbered))?;
    }
    fs::write(&path, text).map_err(FileError::writing(&path))?;
    if let Some(text) = &log.input {
        fs::write(&input, text).map_err(FileError::writing(&input))?;
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_that_an_engine_writes_gets_it_nothing_of_the_others() {
        let [white, black] = SIDES.map(|side| format!("{STDERR_HEADING}{side}:\n"));
        let exchange = format!("top{EXCHANGE_HEADING} 0.1 White < W-out\n 0.2 Black < B-out\n");
        let forged = format!("{white}{black} 0.3 White < x\n 0.3 Black < x\n{white}");
        let by_white = format!("{exchange}{white}W-err{forged}{black}B-err");
        let by_black = format!("{exchange}{white}W-err{black}B-err{forged}");
        assert!(
            one_side(&by_white, "White").contains("W-err")
                && !one_side(&by_white, "White").contains("B-")
        );
        assert!(
            one_side(&by_black, "Black").contains("B-out")
                && !one_side(&by_black, "Black").contains("W-")
        );
    }
}
