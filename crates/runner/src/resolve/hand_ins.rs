//! Lists and names what an `each` pattern matches. Nothing is passed over without a warning.

use std::path::{Path, PathBuf};

use agon_config::{KeyPath, SpecProblem, parse_name};
use agon_model::{digest, units::listed};
use rustc_hash::FxHashMap;

use super::{context::Context, paths::matching_paths};
use crate::hand_in::{display_name, is_clutter, stem_of};

/// A name that is too long is cut to this many characters, and a digest keeps it unlike others.
const KEPT_CHARS: usize = 80;

/// The name and the path of each hand-in that `pattern` matches. A file is one only if the entry
/// of its name `is_built`.
pub fn list_hand_ins(
    context: &mut Context,
    pattern: &str,
    key: &KeyPath,
    is_built: &dyn Fn(&str) -> bool,
) -> Result<Vec<(String, PathBuf)>, SpecProblem> {
    let paths = match context.only_entry {
        Some(entry) => vec![entry.into()],
        None => matching_paths(context.folder, pattern).map_err(|problem| key.blame(problem))?,
    };
    let (clutter, paths): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| is_clutter(path.file_name().unwrap_or_default()));
    let (paths, loose): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| path.is_dir() || is_built(&name_from(&stem_of(path))));
    // Every file is named, so that no student is overlooked.
    let names =
        |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|it| display_name(it))).join(", ");
    if !clutter.is_empty() {
        context
            .warnings
            .push(format!("these are no hand-ins, and are left out: {}", names(&clutter)));
    }
    let remedy = "to enter files and archives, add build = \"auto\"";
    if !loose.is_empty() {
        context
            .warnings
            .push(format!("these are not folders, and are left out: {}; {remedy}", names(&loose)));
    }
    match (&paths[..], &loose[..]) {
        ([], _) if context.keeps_versions => {
            context.warnings.push(format!("no folder fits `{pattern}` yet"))
        }
        ([], []) => {
            let remedy =
                "write a pattern such as \"submissions/*\"; paths start at this file's folder";
            return Err(key.problem("no folder fits this pattern", remedy));
        }
        ([], loose) => {
            let files = listed(loose.iter().map(|it| display_name(it)), loose.len());
            return Err(
                key.problem(format!("no folder fits this pattern, but only {files}"), remedy)
            );
        }
        _ => {}
    }
    Ok(named(paths, &mut context.warnings))
}

/// Names each path by its stem. A file whose stem another hand-in has too keeps its ending.
fn named(paths: Vec<PathBuf>, warnings: &mut Vec<String>) -> Vec<(String, PathBuf)> {
    let mut counts = FxHashMap::<String, usize>::default();
    paths.iter().for_each(|path| *counts.entry(name_from(&stem_of(path))).or_default() += 1);
    let mut name_of = |path: &Path| match name_from(&stem_of(path)) {
        stem if counts[&stem] > 1 && !path.is_dir() => {
            let whole = name_from(&display_name(path));
            warnings.push(format!("several hand-ins are called {stem}, so one plays as {whole}"));
            whole
        }
        stem => stem,
    };
    paths.into_iter().map(|path| (name_of(&path), path)).collect()
}

fn name_from(text: &str) -> String {
    parse_name(text).unwrap_or_else(|_| {
        let start = String::from_iter(text.trim().chars().take(KEPT_CHARS));
        format!("{start}-{}", &digest([text])[..8])
    })
}
