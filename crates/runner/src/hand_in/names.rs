//! What the name of a hand-in, or of a file in one, says about it.

use std::{ffi::OsStr, path::Path};

use agon_interchange::text::encoding_of;

use super::{archive::ArchiveKind, sources::Language};

/// What tools and systems leave among people's files.
const CLUTTER: [&str; 7] =
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".vs", "__pycache__"];

/// Whether a file or folder of this name is no part of anyone's work.
pub fn is_clutter(name: &OsStr) -> bool {
    CLUTTER.iter().any(|it| name == *it) || name.as_encoded_bytes().starts_with(b"._")
}

/// The last part of `path`, as text. An archive from another system may have left it in that
/// system's encoding.
pub fn display_name(path: &Path) -> String {
    let bytes = path.file_name().unwrap_or_default().as_encoded_bytes();
    encoding_of(bytes, true).decode_without_bom_handling(bytes).0.into()
}

/// The name of a hand-in, without the ending of a file.
pub fn stem_of(path: &Path) -> String {
    let name = display_name(path);
    match name.rsplit_once('.').filter(|_| !path.is_dir()) {
        Some((stem, _)) if extension_of(Path::new(stem)) == "tar" => stem[..stem.len() - 4].into(),
        Some((stem, _)) if !stem.is_empty() => stem.into(),
        _ => name,
    }
}

/// The ending of `path`, in lower case and without its dot.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `path` is something to build: a folder, an archive or a source file.
pub fn is_hand_in(path: &Path) -> bool {
    path.is_dir()
        || path.is_file() && (ArchiveKind::of(path).is_some() || Language::of(path).is_some())
}
