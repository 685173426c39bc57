//! Lists and names what an `each` pattern matches. Nothing is passed over without a warning.

use std::path::PathBuf;

use agon_config::{KeyPath, SpecProblem, parse_name};
use agon_model::{digest, units::listed};
use rustc_hash::FxHashSet;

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
    // A hand-in must not clash with one of the event's own engines, such as the baseline.
    let own = context
        .spec
        .engine
        .iter()
        .flatten()
        .filter(|it| it.builtin.is_some() || it.kept.is_some() || it.dir.is_some());
    let own = own.filter(|it| it.withdrawn != Some(true)).filter_map(|it| it.name.clone());
    Ok(named(paths, own.filter(|name| is_built(name)).collect(), &mut context.warnings))
}

/// Names each path by its stem, unless that is `taken`. It then keeps its ending, or gets a number.
fn named(
    paths: Vec<PathBuf>,
    mut taken: FxHashSet<String>,
    warnings: &mut Vec<String>,
) -> Vec<(String, PathBuf)> {
    let mut all = Vec::from_iter(paths.into_iter().map(|path| (name_from(&stem_of(&path)), path)));
    // Every stem goes to its first hand-in before any other name is made up.
    let clashing = Vec::from_iter(all.iter_mut().filter(|(stem, _)| !taken.insert(stem.clone())));
    for (name, path) in clashing {
        let (stem, whole) = (name.clone(), display_name(path));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut choices = [whole.clone()].into_iter().chain(numbered).map(|it| name_from(&it));
        *name = choices.find(|choice| taken.insert(choice.clone())).unwrap_or_default();
        warnings.push(format!("the name {stem} is taken, so `{whole}` plays as {name}"));
    }
    all
}

fn name_from(text: &str) -> String {
    parse_name(text).unwrap_or_else(|_| {
        let start = String::from_iter(text.trim().chars().take(KEPT_CHARS));
        format!("{start}-{}", &digest([text])[..8])
    })
}
