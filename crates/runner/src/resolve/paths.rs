//! Turns the paths and patterns of a spec into paths on this machine.

use std::{
    env,
    path::{Path, PathBuf},
};

use agon_model::Problem;
use walkdir::WalkDir;

/// Resolves the path `text` relative to `folder`. A leading `~/` means the user's home folder.
pub fn expand_path(folder: &Path, text: &str) -> PathBuf {
    let path = match (text.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(text),
    };
    path.components().collect()
}

/// The paths that match the glob `pattern`, which is relative to `folder`. They are sorted, and
/// wildcards do not match hidden names.
pub fn matching_paths(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, Problem> {
    let literal = expand_path(folder, pattern);
    if literal.exists() {
        return Ok(vec![literal]);
    }
    let pattern =
        expand_path(Path::new(&glob::Pattern::escape(&folder.to_string_lossy())), pattern);
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    match glob::glob_with(&pattern.to_string_lossy(), options) {
        Ok(paths) => Ok(paths.flatten().collect()),
        Err(cause) => Err(Problem::new(cause.msg, "write a pattern such as \"nets/*.bin\"")),
    }
}

/// Lists the files in `paths`, searching folders recursively, and stops at `most` files. The list
/// is sorted. Inside a folder, hidden files, Python's caches and links to folders are skipped. So
/// is any folder that `is_skipped`.
pub fn files_below(
    paths: &[PathBuf],
    most: usize,
    is_skipped: &dyn Fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let is_kept = |entry: &walkdir::DirEntry| {
        let name = entry.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__pycache__";
        (entry.depth() == 0 || !is_hidden)
            && !(entry.file_type().is_dir() && is_skipped(entry.path()))
    };
    let entries =
        paths.iter().flat_map(|path| WalkDir::new(path).into_iter().filter_entry(is_kept));
    let files = entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file());
    let mut files = Vec::from_iter(files.take(most));
    files.sort();
    files
}
