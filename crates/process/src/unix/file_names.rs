//! Which names Unix lets a file have, and how it spells them.

use std::{
    ffi::{OsStr, OsString},
    fs, io,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

/// Whether a file can be called `name`.
pub fn is_legal_name(name: &OsStr) -> bool {
    !name.as_bytes().iter().any(|byte| b"/\0".contains(byte))
}

/// The full path of a file, with no links in it.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

/// The name of the file that `path` leads to, in the letter case that it is stored with. That can
/// differ on macOS.
pub fn stored_name(path: &Path) -> Option<OsString> {
    let real = if path.is_symlink() { path.into() } else { real_path(path).ok()? };
    real.file_name().map(OsString::from)
}

/// Text that a file or a URL gives as bytes, as the system's own kind of string.
pub fn os_string(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).into()
}
