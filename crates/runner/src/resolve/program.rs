//! Finds an engine's program on this machine, and the folder that it runs in.

use std::path::{Path, PathBuf};

use agon_config::SpecProblem;
use agon_model::split_flag;
use agon_process::{find_on_path, program_at, real_path};

use super::{
    context::Context,
    file_finder::FileFinder,
    interpreters::is_interpreter,
    listing::Listing,
    paths::{expand_path, is_path},
};
use crate::{
    fingerprint::{EngineFiles, file_label},
    resolved_engine::Origin,
};

/// One engine's executable, arguments, working folder and files.
pub struct Program {
    pub origin: Origin,
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// The arguments as the journal stores them, without paths that are specific to this machine.
    pub stored_arguments: Vec<String>,
    pub folder: PathBuf,
    pub files: EngineFiles,
    /// If the program is an interpreter, its name on `PATH` or else its full path.
    pub interpreter: Option<String>,
    /// In a league, why the files cannot be read now. That must not stop the other entries.
    pub problem: Option<SpecProblem>,
}

impl Program {
    /// The engine's folder and files, which its sandbox lets it read. Returns `None` for a built-in
    /// engine, which needs no sandbox.
    pub fn own_paths(&self) -> Option<Vec<PathBuf>> {
        let folder = [self.folder.clone()].into_iter();
        // For a submission, leave out the files that are inside its folder. One of them could be a
        // symbolic link to a rival's file, and the sandbox would then let the submission read the
        // rival's file.
        let is_trusted =
            |file: &&Path| self.origin == Origin::Command || !file.starts_with(&self.folder);
        let files = self.files.paths().filter(is_trusted).map(PathBuf::from);
        (!matches!(self.origin, Origin::Builtin(_))).then(|| folder.chain(files).collect())
    }
}

/// Finds the program that `command` names, and reads the files that make up the engine.
pub fn find_program(
    context: &mut Context,
    listing: &Listing,
    command: &[String],
) -> Result<Program, SpecProblem> {
    let (typed, arguments) = command.split_first().map_or(("", command), |(it, rest)| (it, rest));
    let folder = engine_folder(context, listing)?;
    let path = search_for(typed, &folder, context.folder);
    let is_on_path =
        ![&*folder, context.folder].iter().any(|it| program_at(expand_path(it, typed)) == path);
    let is_handed_in = listing.submission.is_some() && path.starts_with(&folder);
    let interpreter = (is_interpreter(&path, is_on_path) && !is_handed_in)
        .then(|| if is_on_path { typed.into() } else { path.to_string_lossy().into() });
    let program = Program {
        origin: if listing.submission.is_some() { Origin::Submission } else { Origin::Command },
        path,
        arguments: arguments.to_vec(),
        stored_arguments: arguments.iter().map(|it| stored_argument(it, &folder)).collect(),
        folder,
        files: EngineFiles::default(),
        interpreter,
        problem: None,
    };
    let reader = FileFinder { program: &program, typed, listing, context };
    let mut files = EngineFiles::default();
    match reader.read(listing.table.files.as_deref(), &mut files) {
        Err(problem) if context.keeps_versions => {
            return Ok(Program { problem: Some(problem), ..program });
        }
        // One bad submission must not stop the event. If it cannot start, it will be left out.
        Err(problem) if program.origin == Origin::Submission => {
            files = EngineFiles::default();
            let until_then = match reader.read(None, &mut files) {
                Ok(()) => ". Until then, only the files that its command names are watched",
                Err(_) => "",
            };
            context.warnings.push(format!("{}: {problem}{until_then}", listing.entrant.name));
        }
        Ok(()) if context.keeps_versions => {
            let warning = reader.uncopied_warning(&files);
            context.warnings.extend(warning);
        }
        read => read?,
    }
    Ok(Program { files, ..program })
}

/// The folder that the engine runs in.
fn engine_folder(context: &Context, listing: &Listing) -> Result<PathBuf, SpecProblem> {
    let (folder, key) = match (&listing.submission, &listing.table.dir) {
        (Some(folder), _) => (folder.clone(), "each"),
        (None, Some(dir)) => (expand_path(context.folder, dir), "dir"),
        (None, None) => return Ok(context.folder.into()),
    };
    real_path(&folder).ok().filter(|folder| folder.is_dir()).ok_or_else(|| {
        let cause = format!("there is no folder {}", folder.display());
        listing.key.key(key).problem(cause, "paths start at this file's folder")
    })
}

/// Finds the program `typed`: on `PATH` as a shell would, then in the engine's `folder`, then in
/// the event file's folder.
pub fn search_for(typed: &str, folder: &Path, event_folder: &Path) -> PathBuf {
    let on_path = Some(typed).filter(|typed| !is_path(typed)).and_then(find_on_path);
    let near = [folder, event_folder].map(|folder| program_at(expand_path(folder, typed)));
    on_path
        .into_iter()
        .chain(near.clone())
        .find(|path| path.is_file())
        .unwrap_or_else(|| near[0].clone())
}

/// The file that `argument` names, if there is one.
pub fn file_named_by(argument: &str, folder: &Path) -> Option<PathBuf> {
    let path: PathBuf = folder.join(split_flag(argument).1).components().collect();
    path.is_file().then_some(path)
}

/// Returns `argument` as the journal stores it. A path to one of the engine's files is replaced by
/// its [`file_label`], so that the event can move to another folder or machine.
fn stored_argument(argument: &str, folder: &Path) -> String {
    let (flag, text) = split_flag(argument);
    let inside = Some(PathBuf::from(text)).filter(|path| path.starts_with(folder));
    let path = file_named_by(argument, folder).or(inside);
    format!("{flag}{}", path.map_or(text.into(), |path| file_label(&path, folder)))
}
