//! Finds an engine's program and files on this machine.

use std::{
    env, fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use super::{File, Problem, Value, field::Listing};
use crate::{
    fingerprint::{Files, label},
    plan::Origin,
};

/// The most files of one engine.
const MOST_FILES: usize = 5000;

/// What is run for one engine.
pub struct Program {
    pub origin: Origin,
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// The arguments without the paths of this machine.
    pub stored_arguments: Vec<String>,
    pub folder: PathBuf,
    pub files: Files,
}

impl Program {
    /// What it may read in a sandbox; nothing for a built-in, which needs no sandbox.
    pub fn own_paths(&self) -> Option<Vec<PathBuf>> {
        let folder = [self.folder.clone()].into_iter();
        // A submission's file could be a link to a rival's, so those get no rule of their own.
        let is_trusted =
            |file: &&Path| self.origin == Origin::Command || !file.starts_with(&self.folder);
        let files = self.files.paths().filter(is_trusted).map(PathBuf::from);
        (!matches!(self.origin, Origin::Builtin(_))).then(|| folder.chain(files).collect())
    }
}

/// The path that `text` names from `folder`.
pub fn locate(folder: &Path, text: &str) -> PathBuf {
    let path = match (text.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(text),
    };
    path.components().collect()
}

/// The paths from `folder` that fit the pattern in `value`, in order, without hidden ones.
pub fn matching(folder: &Path, value: Value) -> Result<Vec<PathBuf>, Problem> {
    let text = value.text()?;
    if locate(folder, &text).exists() {
        return Ok(vec![locate(folder, &text)]);
    }
    let pattern = locate(Path::new(&glob::Pattern::escape(&folder.to_string_lossy())), &text);
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let paths = glob::glob_with(&pattern.to_string_lossy(), options);
    let paths = paths
        .map_err(|cause| value.problem(cause.msg, "write a pattern such as \"nets/*.bin\""))?;
    Ok(paths.flatten().collect())
}

impl File<'_> {
    pub(super) fn program(
        &mut self,
        listing: &Listing,
        command: Value,
    ) -> Result<Program, Problem> {
        let origin =
            if listing.submission.is_some() { Origin::Submission } else { Origin::Command };
        let folder = self.engine_folder(listing)?;
        let mut arguments = words(command)?;
        let typed = arguments.remove(0);
        let path = self.find_program(&typed, &folder);
        let mut program = Program {
            origin,
            path,
            arguments,
            stored_arguments: Vec::new(),
            folder,
            files: Files::default(),
        };

        let listed = listing.table.get("files");
        match (self.read_files(&mut program, listed, command, &typed), origin) {
            // One entry must not hold up the rest. Without its program, it will be left out.
            (Err(problem), Origin::Submission) => {
                (program.stored_arguments, program.files) = Default::default();
                let mut warning = format!("{}: {}", listing.name, problem.sentence());
                if self.read_files(&mut program, None, command, &typed).is_ok() {
                    warning += ". Until then, only the files that its command names are watched";
                }
                self.warnings.push(warning);
            }
            (read, _) => read?,
        }
        Ok(program)
    }

    fn engine_folder(&self, listing: &Listing) -> Result<PathBuf, Problem> {
        let Some(value) = listing.table.get("dir").or(listing.table.get("each")) else {
            return Ok(self.folder.clone());
        };
        let folder = listing.submission.clone().unwrap_or(self.path(&value.text()?));
        folder.canonicalize().ok().filter(|folder| folder.is_dir()).ok_or_else(|| {
            value.problem(
                format!("there is no folder {}", folder.display()),
                "paths start at this file's folder",
            )
        })
    }

    /// Looks as a shell would, then in the engine's folder, then in the event file's.
    fn find_program(&self, typed: &str, folder: &Path) -> PathBuf {
        let search_path = env::var_os("PATH").filter(|_| !typed.contains('/')).unwrap_or_default();
        let on_path = env::split_paths(&search_path).filter(|folder| folder.is_absolute());
        let on_path = on_path.map(|folder| folder.join(typed)).filter(|path| is_executable(path));
        let near = [locate(folder, typed), self.path(typed)];
        on_path.chain(near.clone()).find(|path| path.is_file()).unwrap_or_else(|| near[0].clone())
    }

    fn read_files(
        &self,
        program: &mut Program,
        listed: Option<Value>,
        command: Value,
        typed: &str,
    ) -> Result<(), Problem> {
        let Program { path, folder, files, .. } = program;
        let mut paths = vec![(path.clone(), command)];
        for argument in &program.arguments {
            let (flag, text) = argument.split_at(argument.find('=').map_or(0, |at| at + 1));
            let file = Some(folder.join(text).components().collect::<PathBuf>())
                .filter(|file| file.is_file());
            let stored = match &file {
                Some(file) => label(file, folder),
                None if Path::new(text).starts_with(&*folder) => label(Path::new(text), folder),
                None => text.into(),
            };
            program.stored_arguments.push(format!("{flag}{stored}"));
            paths.extend(file.filter(|_| listed.is_none()).map(|file| (file, command)));
        }
        if !path.is_file() {
            let remedy = match typed.contains('/') {
                true => {
                    format!("build it, or correct the path, which starts at {}", folder.display())
                }
                false => "install it, or give its path".into(),
            };
            return Err(command.problem(format!("there is no program `{typed}`"), remedy));
        }
        if !is_executable(path) && program.origin != Origin::Submission {
            let remedy = "use `chmod +x`, or put its interpreter first, as in \"python3 bot.py\"";
            return Err(command.problem(format!("`{typed}` is not executable"), remedy));
        }
        for value in listed.into_iter().flat_map(Value::list) {
            let mut found = matching(folder, value)?;
            if found.is_empty() {
                found = matching(&self.folder, value)?;
            }
            if found.is_empty() {
                return Err(value
                    .problem("no file fits this", format!("paths start at {}", folder.display())));
            }
            paths.extend(files_below(found).into_iter().map(|file| (file, value)));
            if paths.len() > MOST_FILES {
                return Err(value.problem(
                    format!("more than {MOST_FILES} files"),
                    "list only those that matter",
                ));
            }
        }
        paths.iter().try_for_each(|(path, value)| {
            let unreadable = |cause| {
                value.problem(format!("cannot read {}: {cause}", path.display()), "allow it")
            };
            files.add(path, folder).map_err(unreadable)
        })
    }
}

/// A command's words; never none.
fn words(command: Value) -> Result<Vec<String>, Problem> {
    let words = match command.is_list() {
        true => command.list().into_iter().map(Value::text).collect::<Result<_, _>>()?,
        false => shell_words::split(&command.text()?).map_err(|cause| {
            command.problem(format!("this command has a {cause}"), "write it as a list of words")
        })?,
    };
    let words: Vec<String> = words;
    match words.first().filter(|program| !program.is_empty()) {
        Some(_) => Ok(words),
        None => {
            Err(command.problem("this command is empty", "write the program and its arguments"))
        }
    }
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The files among and below `paths`, in order, but for hidden ones and Python's caches.
fn files_below(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    while let Some(path) = paths.pop().filter(|_| files.len() <= MOST_FILES) {
        if path.is_file() {
            files.push(path);
        } else if let Ok(children) = fs::read_dir(&path) {
            let is_kept = |child: &fs::DirEntry| {
                let name = child.file_name();
                let is_linked_folder = child.path().is_symlink() && child.path().is_dir();
                !name.as_encoded_bytes().starts_with(b".")
                    && name != "__pycache__"
                    && !is_linked_folder
            };
            paths.extend(children.flatten().filter(is_kept).map(|child| child.path()));
        }
    }
    files.sort();
    files
}
