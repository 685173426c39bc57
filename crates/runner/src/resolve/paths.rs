//! Turns the paths and patterns of a spec into paths on this machine.

use std::{
    env,
    path::{Component, Path, PathBuf, is_separator},
};

use agon_model::Problem;
use walkdir::{DirEntry, WalkDir};

use crate::hand_in::display_name;

/// Resolves the path `text` relative to `folder`. A leading `~/` means the user's home folder.
pub fn expand_path(folder: &Path, text: &str) -> PathBuf {
    let (start, rest) = split_start(folder, text);
    start.join(rest).components().collect()
}

/// The folder at which the path `text` starts if it is relative, and the path from there.
fn split_start<'a>(folder: &Path, text: &'a str) -> (PathBuf, &'a Path) {
    let in_home = text.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator));
    match (in_home, env::home_dir()) {
        (Some(rest), Some(home)) => (home, rest.as_ref()),
        _ => (folder.into(), text.as_ref()),
    }
}

/// Whether `text` names a folder too, and not only a file.
pub fn is_path(text: &str) -> bool {
    text.contains(is_separator)
}

/// The paths that match the glob `pattern`, which is relative to `folder`. They are sorted, and
/// wildcards do not match hidden names.
pub fn matching_paths(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, Problem> {
    let literal = expand_path(folder, pattern);
    if literal.exists() {
        return Ok(vec![literal]);
    }
    // The library's own search fails on a name that is not UTF-8, so it only matches here.
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let (start, rest) = split_start(folder, pattern);
    let mut paths = vec![start];
    for part in rest.components().filter(|part| *part != Component::CurDir) {
        let text = part.as_os_str().to_string_lossy();
        let is_literal = !matches!(part, Component::Normal(_)) || !text.contains(['*', '?', '[']);
        if is_literal {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let part_pattern = glob::Pattern::new(&text)
            .map_err(|cause| Problem::new(cause.msg, "write a pattern such as \"nets/*.bin\""))?;
        let fits = |path: &Path| part_pattern.matches_with(&display_name(path), options);
        let step = |path: PathBuf| -> Vec<PathBuf> {
            let below = WalkDir::new(&path).sort_by_file_name();
            match &*text {
                "**" => {
                    let is_open =
                        |it: &DirEntry| it.depth() == 0 || it.path().is_dir() && fits(it.path());
                    below
                        .into_iter()
                        .filter_entry(is_open)
                        .flatten()
                        .map(DirEntry::into_path)
                        .collect()
                }
                _ => {
                    let children = below.min_depth(1).max_depth(1).into_iter().flatten();
                    children.map(DirEntry::into_path).filter(|it| fits(it)).collect()
                }
            }
        };
        paths = paths.into_iter().flat_map(step).collect();
    }
    paths.retain(|path| path.symlink_metadata().is_ok());
    Ok(paths)
}

/// Lists the files in `paths`, searching folders recursively, and stops at `most` files. The list
/// is sorted. Inside a folder, hidden files, Python's caches and links to folders are skipped. So
/// is any folder that `is_skipped`.
pub fn files_below(
    paths: &[PathBuf],
    most: usize,
    is_skipped: &dyn Fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let is_kept = |entry: &DirEntry| {
        let name = entry.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__pycache__";
        (entry.depth() == 0 || !is_hidden)
            && !(entry.file_type().is_dir() && is_skipped(entry.path()))
    };
    let entries =
        paths.iter().flat_map(|path| WalkDir::new(path).into_iter().filter_entry(is_kept));
    let files = entries.flatten().map(DirEntry::into_path).filter(|path| path.is_file());
    let mut files = Vec::from_iter(files.take(most));
    files.sort();
    files
}
