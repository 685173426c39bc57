//! Finds the files that make up an engine: those of its fingerprint, and those that a league copies.

use std::{
    fs,
    path::{Path, PathBuf},
    slice,
};

use agon_config::{KeyPath, SpecProblem};
use agon_model::{Problem, split_flag};
use agon_process::{MAKE_EXECUTABLE, PATH_LIST_SEPARATOR, is_executable, program_at, real_path};
use agon_store::has_journal;
use rustc_hash::FxHashSet;

use super::{
    context::Context,
    listing::Listing,
    paths::{expand_path, files_below, is_path, matching_paths},
    program::{Program, file_named_by},
};
use crate::{fingerprint::EngineFiles, hand_in::extension_of, resolved_engine::Origin};

/// The most files that one engine may have.
const MOST_FILES: usize = 5000;
/// The most that a league copies of one version.
const MOST_GIB: u64 = 1;

/// Finds and reads the files of one program.
pub struct FileFinder<'a> {
    pub program: &'a Program,
    /// The program as the user typed it.
    pub typed: &'a str,
    pub listing: &'a Listing<'a>,
    pub context: &'a Context<'a>,
}

/// A file, and the key that makes it part of the engine.
type Found = (PathBuf, KeyPath);

impl FileFinder<'_> {
    /// Hashes the program and the files that match `patterns`. If `patterns` is `None`, hashes the
    /// program and the files that its arguments name.
    ///
    /// The results are added to `files`. After an error, `files` keeps those that were read.
    pub fn read(
        &self,
        patterns: Option<&[String]>,
        files: &mut EngineFiles,
    ) -> Result<(), SpecProblem> {
        let (Program { path, arguments, folder, .. }, command) =
            (self.program, self.listing.key.key("command"));
        self.check_program().map_err(|problem| command.blame(problem))?;
        let mut paths = vec![(path.clone(), command.clone())];
        if patterns.is_none() || self.context.keeps_versions {
            let named = arguments.iter().filter_map(|argument| file_named_by(argument, folder));
            paths.extend(named.map(|file| (file, command.clone())));
        }
        for (index, pattern) in patterns.into_iter().flatten().enumerate() {
            let key = self.listing.key.key("files").item(index);
            let found = self.paths_matching(pattern).map_err(|problem| key.blame(problem))?;
            self.add_files_below(&found, &key, &mut paths)?;
        }
        if self.context.keeps_versions {
            self.complete_for_copy(patterns.is_some(), &mut paths)?;
        }
        let mut seen = FxHashSet::default();
        paths.retain(|(path, _)| seen.insert(path.clone()));
        if self.context.keeps_versions {
            self.check_size(&paths)?;
        }
        for (path, key) in paths {
            let unreadable = |cause| format!("cannot read {}: {cause}", path.display());
            files.add(&path, folder).map_err(|cause| key.problem(unreadable(cause), "allow it"))?;
        }
        Ok(())
    }

    /// Adds what a copy needs besides the files of its command: those that its options name, its
    /// DLLs, and the whole folder of a submission that lists no `files`.
    fn complete_for_copy(
        &self,
        is_listed: bool,
        paths: &mut Vec<Found>,
    ) -> Result<(), SpecProblem> {
        let (Listing { table, key, submission, .. }, folder) = (self.listing, &self.program.folder);
        let options = self.listing.options.iter();
        let named = options.filter_map(|(_, value)| file_named_by(value, folder));
        paths.extend(named.map(|file| (file, key.key("options"))));
        paths.extend(self.libraries().into_iter().map(|file| (file, key.key("command"))));
        if submission.is_none() {
            return Ok(());
        }
        if !is_listed {
            self.add_files_below(slice::from_ref(folder), &key.key("each"), paths)?;
        }
        // Through a link, a submission could get a copy of a file that its sandbox hides.
        let leaves_folder = |path: &Path| {
            let is_inside = path.strip_prefix(folder).is_ok_and(|rest| !rest.starts_with(".."));
            is_inside && !real_path(path).is_ok_and(|target| target.starts_with(folder))
        };
        let is_sandboxed = table.limits.sandbox.or(self.context.spec.limits.sandbox) == Some(true);
        match paths.iter().find(|(path, _)| is_sandboxed && leaves_folder(path)) {
            Some((path, key)) => {
                let cause = format!("{} is a link to a file outside its folder", path.display());
                Err(key.problem(cause, "put the file itself there, or delete the link"))
            }
            None => Ok(()),
        }
    }

    /// The DLLs beside a program for Windows, which looks for them there.
    fn libraries(&self) -> Vec<PathBuf> {
        let Program { path, interpreter, .. } = self.program;
        let folder = path.parent().filter(|_| interpreter.is_none() && extension_of(path) == "exe");
        let beside = folder.and_then(|it| matching_paths(it, "*").ok()).unwrap_or_default();
        beside.into_iter().filter(|file| extension_of(file) == "dll" && file.is_file()).collect()
    }

    fn check_size(&self, paths: &[Found]) -> Result<(), SpecProblem> {
        let copied = paths.iter().skip(self.program.interpreter.is_some().into());
        let sizes = copied.filter_map(|(path, _)| Some((fs::metadata(path).ok()?.len(), path)));
        let sizes = Vec::from_iter(sizes);
        let total = sizes.iter().map(|(size, _)| size).sum::<u64>();
        match sizes.iter().max().filter(|_| total > MOST_GIB << 30) {
            Some((_, largest)) => Err(self.listing.key.problem(
                format!(
                    "its files are past the limit of {MOST_GIB} GiB for a version, and the largest \
                     is {}",
                    largest.display()
                ),
                "list in `files` only those that it needs",
            )),
            None => Ok(()),
        }
    }

    fn check_program(&self) -> Result<(), Problem> {
        let (Program { path, folder, origin, .. }, typed) = (self.program, self.typed);
        if !path.is_file() {
            let arguments = &self.program.arguments;
            let has_space = (1..=arguments.len()).any(|count| {
                let whole = format!("{typed} {}", arguments[..count].join(" "));
                program_at(expand_path(folder, &whole)).is_file()
            });
            let remedy = match is_path(typed) {
                _ if has_space => {
                    "a path with a space needs quotes of its own, as in '\"my bots/bot\"'".into()
                }
                true => {
                    format!("build it, or correct the path, which starts at {}", folder.display())
                }
                false => "install it, or give its path".into(),
            };
            return Err(Problem::new(format!("there is no program `{typed}`"), remedy));
        }
        if !is_executable(path) && *origin != Origin::Submission {
            return Err(Problem::new(format!("`{typed}` is not executable"), MAKE_EXECUTABLE));
        }
        Ok(())
    }

    /// A pattern that matches nothing in the engine's folder is tried in the event file's.
    fn paths_matching(&self, pattern: &str) -> Result<Vec<PathBuf>, Problem> {
        for folder in [&*self.program.folder, self.context.folder] {
            if let found @ [_, ..] = &matching_paths(folder, pattern)?[..] {
                return Ok(found.to_vec());
            }
        }
        let remedy = format!("paths start at {}", self.program.folder.display());
        Err(Problem::new("no file fits this", remedy))
    }

    fn add_files_below(
        &self,
        folders: &[PathBuf],
        key: &KeyPath,
        paths: &mut Vec<Found>,
    ) -> Result<(), SpecProblem> {
        // Results change with every game, so with them a league's entry would never be complete.
        let is_skipped = |folder: &Path| {
            self.context.keeps_versions && folder != self.program.folder && holds_results(folder)
        };
        let files = files_below(folders, MOST_FILES, &is_skipped);
        paths.extend(files.into_iter().map(|file| (file, key.clone())));
        if paths.len() > MOST_FILES {
            let cause = format!("more than {MOST_FILES} files");
            return Err(key.problem(cause, "list only those that matter, in `files`"));
        }
        Ok(())
    }

    /// A warning if the engine seems to use files that a copy of `files` would lack, and to find
    /// them all the same. A change to those would go unnoticed.
    pub fn uncopied_warning(&self, files: &EngineFiles) -> Option<String> {
        let (Program { arguments, interpreter, .. }, table) = (self.program, &self.listing.table);
        if table.files.is_some() || self.listing.submission.is_some() {
            return None;
        }
        let options = self.listing.options.iter().map(|(_, value)| value);
        let mut paths = arguments
            .iter()
            .chain(options)
            .flat_map(|it| split_flag(it).1.split(PATH_LIST_SEPARATOR));
        let what =
            match paths.find(|path| Path::new(path).is_absolute() && Path::new(path).is_dir()) {
                Some(folder) => format!("the folder {folder} is not copied"),
                None if interpreter.is_some() && files.paths().count() == 1 => {
                    "its command names no file to copy".into()
                }
                None => return None,
            };
        Some(format!(
            "{}: {what}, so a change there would make no new version; list what decides its play in {}",
            self.listing.entrant.name,
            self.context.source.name("files")
        ))
    }
}

/// Whether `folder` is an event's folder, or the folder `results` with one in it.
fn holds_results(folder: &Path) -> bool {
    let has_event = |children: fs::ReadDir| children.flatten().any(|it| has_journal(&it.path()));
    has_journal(folder) || folder.ends_with("results") && fs::read_dir(folder).is_ok_and(has_event)
}
