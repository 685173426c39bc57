//! Names and writes the log files in an event's folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use agon_model::{
    FileError,
    escape::{printable_lines, slug},
};

const LOGS: &str = "logs";

/// A log first has the lines that agon exchanged with the engines. Then each side's standard error
/// follows, under a heading that begins with this text.
pub const STDERR_HEADING: &str = "\nThe end of standard error, ";

/// The name of the log that is saved when `engine` fails to start.
pub fn start_name(engine: &str) -> String {
    format!("{}~start", slug(engine))
}

/// Where an event's folder keeps the log called `name`.
pub fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(LOGS).join(format!("{name}.log"))
}

/// Writes `logs/NAME.log` in an event's folder. An existing log of that name is first renamed with
/// a number, as in `NAME.log.1`. Control characters are escaped here, because the text may come
/// from another machine.
pub fn save(folder: &Path, name: &str, text: &str) -> Result<PathBuf, FileError> {
    let logs = folder.join(LOGS);
    fs::create_dir_all(&logs).map_err(FileError::writing(&logs))?;
    let path = path(folder, name);
    if path.exists()
        && let Some(earlier) =
            (1..).map(|n| logs.join(format!("{name}.log.{n}"))).find(|p| !p.exists())
    {
        fs::rename(&path, &earlier).map_err(FileError::writing(&earlier))?;
    }
    fs::write(&path, printable_lines(text)).map_err(FileError::writing(&path))?;
    Ok(path)
}
