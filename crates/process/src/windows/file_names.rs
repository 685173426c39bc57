//! Which names Windows lets a file have, and how it spells them.

use std::{
    ffi::{OsStr, OsString},
    fs, io,
    os::windows::ffi::OsStringExt,
    path::{self, Path, PathBuf},
};

use windows_sys::Win32::{
    Foundation::INVALID_HANDLE_VALUE,
    Storage::FileSystem::{FindClose, FindFirstFileW, WIN32_FIND_DATAW},
};

use super::calls::wide;

/// Whether a file can be called `name`. A name such as `CON` or `nul.txt` would lead to a device.
pub fn is_legal_name(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_uppercase();
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).unwrap_or_default();
    let is_device = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem)
        || port.chars().count() == 1 && "0123456789¹²³".contains(port);
    let is_forbidden = |c: char| c < ' ' || r#"<>:"/\|?*"#.contains(c);
    !is_device && !name.contains(is_forbidden) && !name.ends_with(['.', ' '])
}

/// The full path of a file, with no links in it, in the form that people type. `cmd` and many other
/// programs refuse the form that `canonicalize` gives, such as `\\?\UNC\host\share` for `H:`.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let whole = path::absolute(path)?;
    let drive = whole.ancestors().last().unwrap_or(&whole);
    match (dunce::canonicalize(&whole), dunce::canonicalize(drive)) {
        (Ok(ref real), Ok(ref top)) if let Ok(rest) = real.strip_prefix(top) => {
            Ok(drive.join(rest))
        }
        // Some virtual drives cannot say where a path leads.
        (Err(_), _) if whole.exists() => Ok(whole),
        (real, _) => real,
    }
}

/// The name of the file that `path` leads to, in the letter case that it is stored with.
pub fn stored_name(path: &Path) -> Option<OsString> {
    // In this form a path may be longer than 260 characters.
    let folder = fs::canonicalize(path::absolute(path).ok()?.parent()?).ok()?;
    let (path, mut found) = (wide(folder.join(path.file_name()?)), WIN32_FIND_DATAW::default());
    // SAFETY: the path ends in a NUL, the call fills in `found`, and the search is closed once.
    unsafe {
        let search = FindFirstFileW(path.as_ptr(), &mut found);
        FindClose(Some(search).filter(|&it| it != INVALID_HANDLE_VALUE)?);
    }
    found.cFileName.split(|&unit| unit == 0).next().map(OsString::from_wide)
}

/// Text that a file or a URL gives as bytes, as the system's own kind of string.
pub fn os_string(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_and_forbidden_characters_are_no_names() {
        for name in ["CON", "nul.tar.gz", "aux .c", "Com1", "lpt²", "a:b", "end.", "end ", "a?"] {
            assert!(!is_legal_name(name.as_ref()), "{name}");
        }
        for name in ["CON~x~1.log", "console", "COM", "com10", ".git", "春 cup"] {
            assert!(is_legal_name(name.as_ref()), "{name}");
        }
    }
}
