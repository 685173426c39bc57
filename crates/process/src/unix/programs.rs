//! Finds programs as Unix names them.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use crate::search_path::path_folders;

/// What separates the paths of a list such as `PATH`.
pub const PATH_LIST_SEPARATOR: &str = ":";

/// What to do about a file that is not executable.
pub const MAKE_EXECUTABLE: &str =
    "use `chmod +x`, or put its interpreter first, as in \"python3 bot.py\"";

/// Whether a script can name its interpreter in a `#!` line.
pub const READS_SCRIPT_HEADERS: bool = true;

/// The first bytes of a compiled program.
pub const PROGRAM_START: &[u8] =
    if cfg!(target_os = "macos") { b"\xcf\xfa\xed\xfe" } else { b"\x7fELF" };

/// Whether `path` is a file that can be run.
pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The file that is meant by `path` as a program. Here a program's name has no ending to leave out.
pub fn program_at(path: PathBuf) -> PathBuf {
    path
}

/// The program called `name` on `PATH`.
pub fn find_on_path(name: &str) -> Option<PathBuf> {
    path_folders().into_iter().map(|folder| folder.join(name)).find(|path| is_executable(path))
}
