//! Lays a hand-in out in a folder, ready to be built.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use agon_interchange::text;
use agon_process::{PROGRAM_START, give_to_owner_alone, real_path, rename};
use walkdir::WalkDir;

use super::{
    archive::ArchiveKind,
    build_error::BuildError,
    destination::{Destination, MOST_FILES, check_size},
    names::{display_name, is_clutter},
    sources::{Language, MOST_SOURCE_MIB, is_header, is_makefile},
};

/// The files that say where a project begins, besides a Makefile.
const MANIFESTS: [&str; 3] = ["Cargo.toml", "go.mod", "__init__.py"];

/// The files of a folder, or one file.
pub struct FileList {
    /// Where each file is, and its path in the copy.
    pub files: Vec<(PathBuf, PathBuf)>,
    /// The links that lead elsewhere, and what else is no ordinary file.
    others: Vec<PathBuf>,
}

impl FileList {
    /// Lists `top` without clutter. A folder's own name is in the paths only if it `is_named`.
    pub fn of(top: &Path, is_named: bool) -> Result<Self, BuildError> {
        let name = if is_named || !top.is_dir() { display_name(top) } else { String::new() };
        let unreadable = |cause| BuildError::Entry(format!("cannot be read: {cause}"));
        let top = &real_path(top).map_err(|cause| unreadable(cause.to_string()))?;
        let (mut list, mut bytes) = (Self { files: Vec::new(), others: Vec::new() }, 0_u64);
        let entries = WalkDir::new(top).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|it| it.depth() == 0 || !is_clutter(it.file_name())) {
            let entry = entry.map_err(|cause| unreadable(cause.to_string()))?;
            let inner = entry.path().strip_prefix(top).unwrap_or(entry.path());
            let path = PathBuf::from_iter(
                [name.clone()].into_iter().chain(inner.iter().map(|it| display_name(it.as_ref()))),
            );
            // Through a link, a hand-in could get a copy of a file that its sandbox hides.
            let real = real_path(entry.path()).ok().filter(|it| it.starts_with(top));
            match real.and_then(|real| fs::metadata(real).ok()).filter(|file| file.is_file()) {
                _ if entry.file_type().is_dir() => {}
                Some(file) => {
                    bytes = bytes.saturating_add(file.len());
                    list.files.push((entry.into_path(), path));
                }
                None => list.others.push(path),
            }
            check_size(list.files.len() + list.others.len(), bytes)?;
        }
        Ok(list)
    }

    fn copy(&self, to: &mut Destination) -> Result<(), BuildError> {
        self.others.iter().try_for_each(|path| to.skip(path))?;
        self.files.iter().try_for_each(|(from, path)| to.add(path, File::open(from)?))
    }
}

/// Makes `folder`, with the files of `hand_in` and then the `provided` ones. `staging` is a folder
/// to work in, on the same disk. Returns a sentence on each file that is left out.
pub fn unpack(
    hand_in: &FileList,
    provided: &[FileList],
    staging: &Path,
    folder: &Path,
) -> Result<Vec<String>, BuildError> {
    let mut staged = Destination::new(staging);
    fs::create_dir_all(staging)?;
    // A course site often puts each student's archive in a folder.
    let archives =
        hand_in.files.iter().filter_map(|(from, path)| Some((ArchiveKind::of(path)?, from)));
    match Vec::from_iter(archives)[..] {
        [(kind, archive)] if !hand_in.files.iter().any(|(_, path)| is_source(path)) => {
            kind.unpack(archive, &mut staged)?;
        }
        _ => hand_in.copy(&mut staged)?,
    }
    let notes = staged.notes;
    rename(&innermost(staging)?, folder)?;
    provided.iter().try_for_each(|list| list.copy(&mut Destination::new(folder)))?;
    files_in(folder).iter().try_for_each(|path| make_usable(&folder.join(path)))?;
    Ok(notes)
}

/// The ordinary files below `folder`, sorted, with their paths from there.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).take(4 * MOST_FILES);
    files.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.into())).collect()
}

/// `folder`, or the folder in it that holds all of the program. What lies beside that folder, such
/// as a report or some data, is moved into it.
fn innermost(folder: &Path) -> Result<PathBuf, BuildError> {
    let is_program = |path: &PathBuf| {
        is_source(path)
            || MANIFESTS.iter().any(|it| path.ends_with(it))
            || is_runnable(&folder.join(path))
    };
    let files = files_in(folder);
    let mut tops =
        files.iter().filter(|path| is_program(path)).filter_map(|path| path.iter().next());
    let top = tops.next().or(files.first().and_then(|path| path.iter().next())).unwrap_or_default();
    let inner = folder.join(top);
    // Python finds a package by the name of its folder.
    if top.is_empty()
        || tops.any(|other| other != top)
        || !inner.is_dir()
        || inner.join("__init__.py").exists()
    {
        return Ok(folder.into());
    }
    for beside in fs::read_dir(folder)?.flatten().filter(|entry| entry.file_name() != top) {
        if !inner.join(beside.file_name()).exists() {
            rename(&beside.path(), &inner.join(beside.file_name()))?;
        }
    }
    innermost(&inner)
}

fn is_source(path: &Path) -> bool {
    Language::of(path).is_some() || is_header(path) || is_makefile(path)
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(200).read_to_end(&mut start));
    start
}

/// Whether the file is a script or a compiled program, whatever its permissions say.
pub fn is_runnable(path: &Path) -> bool {
    let start = start_of(path);
    start.starts_with(b"#!") || start.starts_with(PROGRAM_START)
}

/// Undoes what another system has done to a file: it lets a program be run, and gives a source file
/// the encoding and the line ends that compilers expect.
fn make_usable(path: &Path) -> Result<(), BuildError> {
    if is_runnable(path) {
        give_to_owner_alone(path)?;
    }
    let (start, language) = (start_of(path), Language::of(path));
    let is_text = start.starts_with(b"#!") || is_source(path);
    // Python reads a file in the encoding that the file names.
    let names_encoding = language == Some(Language::Python)
        && String::from_utf8_lossy(&start)
            .lines()
            .take(2)
            .any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"));
    if is_text
        && !names_encoding
        && let Ok(text) = text::read(path, MOST_SOURCE_MIB, &mut Vec::new())
    {
        fs::write(path, text)?;
    }
    Ok(())
}
