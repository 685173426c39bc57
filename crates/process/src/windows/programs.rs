//! Finds and starts programs as Windows names them.

use std::{
    env, io,
    os::windows::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_COMMITMENT_LIMIT, ERROR_ELEVATION_REQUIRED,
    ERROR_EXE_MACHINE_TYPE_MISMATCH, ERROR_FILE_NOT_FOUND, ERROR_INTERNAL_ERROR,
    ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY, ERROR_PATH_NOT_FOUND,
    ERROR_TOO_MANY_OPEN_FILES,
};

use super::shell;
use crate::{
    launch::{Launch, SpawnError},
    search_path::path_folders,
};

/// The endings of the files that can be started, in the order in which they are tried.
const ENDINGS: [&str; 4] = ["exe", "com", "bat", "cmd"];

/// What separates the paths of a list such as `PATH`.
pub const PATH_LIST_SEPARATOR: &str = ";";

/// What to do about a file that is not executable.
pub const MAKE_EXECUTABLE: &str = "put its interpreter first, as in \"python bot.py\"";

/// Whether a script can name its interpreter in a `#!` line.
pub const READS_SCRIPT_HEADERS: bool = false;

/// The first bytes of a compiled program.
pub const PROGRAM_START: &[u8] = b"MZ";

/// Whether `path` is a file that can be run.
pub fn is_executable(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)) && path.is_file()
}

/// The file that is meant by `path` as a program, which may lack its `.exe`. If there is none, this
/// is `path`.
pub fn program_at(path: PathBuf) -> PathBuf {
    let with_endings = ENDINGS.map(|ending| path.with_added_extension(ending));
    [path.clone()].into_iter().chain(with_endings).find(|it| is_executable(it)).unwrap_or(path)
}

/// The program called `name` on `PATH`.
///
/// Python is installed as `python` or `py`, and seldom as `python3`, so any of them will do for it.
pub fn find_on_path(name: &str) -> Option<PathBuf> {
    let find = |folders: &[PathBuf], names: &[&str]| {
        let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        paths.map(program_at).find(|path| is_executable(path))
    };
    if !["python3", "python"].contains(&name) {
        return find(&path_folders(), &[name]);
    }
    // The Store's folder has a `python` even if none is installed, which only points to the Store.
    let (store, others): (Vec<_>, Vec<_>) =
        path_folders().into_iter().partition(|folder| folder.ends_with("WindowsApps"));
    find(&others, &[name, "python"])
        .or_else(|| find(&others, &["py"]))
        .or_else(|| find(&store, &["py", name]))
}

pub(super) fn command_for(launch: &Launch) -> Command {
    let mut command = Command::new(&launch.program);
    let name = Path::new(&launch.program).file_stem().unwrap_or_default();
    match &launch.arguments[..] {
        // The shell does not undo the escapes with which other programs get their arguments.
        [flag, line]
            if name.eq_ignore_ascii_case(shell::PROGRAM)
                && flag.eq_ignore_ascii_case(shell::LINE_FLAG) =>
        {
            // It would stop at the end of the first line.
            let lines = Vec::from_iter(line.lines().map(str::trim).filter(|it| !it.is_empty()));
            let line = lines.join("& ");
            command.raw_arg(format!("/d /s /c \"{line}\""))
        }
        arguments => command.args(arguments),
    };
    // Without this, Python reads and writes text by the code page, and not in UTF-8 as elsewhere.
    command.env("PYTHONUTF8", env::var_os("PYTHONUTF8").unwrap_or("1".into()));
    // Engines must not inherit the password of the queue's PostgreSQL database.
    command.current_dir(&launch.dir).env_remove("PGPASSWORD").envs(&launch.env);
    command
}

/// Says who is at fault if `program` cannot be started, and how to mend that.
pub(super) fn start_error(program: &Path, error: io::Error) -> SpawnError {
    let advice = match error.raw_os_error().unwrap_or(0) as u32 {
        ERROR_NOT_ENOUGH_MEMORY
        | ERROR_OUTOFMEMORY
        | ERROR_COMMITMENT_LIMIT
        | ERROR_NO_SYSTEM_RESOURCES
        | ERROR_TOO_MANY_OPEN_FILES
        | ERROR_INTERNAL_ERROR => return error.into(),
        ERROR_FILE_NOT_FOUND | ERROR_PATH_NOT_FOUND if !program.exists() => {
            "it does not exist".into()
        }
        ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH => {
            format!("it is no program for this machine; for a script, {MAKE_EXECUTABLE}")
        }
        ERROR_ELEVATION_REQUIRED => "it asks for an administrator's rights".into(),
        _ => error.to_string(),
    };
    SpawnError::Program(format!("cannot be started as {}: {advice}", program.display()))
}
