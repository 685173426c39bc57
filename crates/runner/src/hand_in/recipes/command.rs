//! Builds by a Makefile or by the organiser's command, and finds the program that this has made.

use std::{
    fs,
    path::{Path, PathBuf},
};

use agon_process::{FileStamp, is_executable, shell};

use super::project::{Project, Start, compiled};
use crate::hand_in::{
    build_error::BuildError,
    names::extension_of,
    session::{Session, argument},
    sources::path_rank,
    tools::Tool,
    unpack::files_in,
};

/// Whether the last command in `log` is a `make` that could not find a program.
pub fn lacked_tool(log: &str) -> bool {
    let last = log.rsplit("$ ").next().unwrap_or_default();
    last.starts_with("make ") && last.contains("] Error 127")
}

pub fn make(
    session: &mut Session,
    project: &mut Project,
    folder: &Path,
) -> Result<Start, BuildError> {
    // Without -B, a program that was built on the student's machine would be kept.
    let folder = argument(folder);
    let elsewhere = ["-C", &folder, "--no-print-directory"].into_iter().filter(|_| folder != "./");
    run(session, project, "make", &Vec::from_iter(elsewhere.chain(["-B"])))
}

pub fn run_line(
    session: &mut Session,
    project: &mut Project,
    line: &str,
) -> Result<Start, BuildError> {
    let first = line.split([' ', ';', '\n']).find(|word| !word.is_empty()).unwrap_or_default();
    let is_name = first.chars().all(|c| c.is_alphanumeric() || "+-._".contains(c));
    match is_name.then(|| Tool::find(first)) {
        Some(Ok(tool)) => session.tools.push(tool),
        // It may be one of the shell's own words.
        Some(Err(missing))
            if !session.run_quietly(
                shell::PROGRAM,
                &[shell::LINE_FLAG, &shell::line_that_finds(first)],
            )? =>
        {
            return Err(missing);
        }
        _ => {}
    }
    run(session, project, shell::PROGRAM, &[shell::LINE_FLAG, line])
}

fn run(
    session: &mut Session,
    project: &mut Project,
    tool: &str,
    arguments: &[&str],
) -> Result<Start, BuildError> {
    session.tools.extend(Tool::all());
    let before = programs_in(&session.files);
    let has_succeeded = session.run(tool, arguments)?;
    compiled(has_succeeded, session, Start::ByCommand)?;
    let after = programs_in(&session.files).into_iter();
    let made = after.filter(|it| project.named_main.is_some() || !before.contains(it));
    let made = Vec::from_iter(made.map(|(path, _)| path));
    // An adapter finds every student's program under one name.
    if let Some(program) = made.first().filter(|_| project.has_command) {
        let _ =
            fs::hard_link(session.files.join(program), session.files.join(project.program_name()));
    }
    choose_program(project, made)
        .ok_or_else(|| BuildError::Entry("does not build: its build makes no program".into()))
}

/// The programs below `folder`, with the likeliest first.
pub fn programs_in(folder: &Path) -> Vec<(PathBuf, Option<FileStamp>)> {
    let mut paths = files_in(folder);
    paths.retain(|path| is_executable(&folder.join(path)) && extension_of(path) != "so");
    paths.sort_by_cached_key(|path| {
        (path.to_string_lossy().to_lowercase().contains("test"), path_rank(path))
    });
    paths.into_iter().map(|path| (path.clone(), FileStamp::of(&folder.join(path)).ok())).collect()
}

/// Takes the first of `programs`, or the one that the event names.
pub fn choose_program(project: &mut Project, mut programs: Vec<PathBuf>) -> Option<Start> {
    if project.has_command {
        return Some(Start::ByCommand);
    }
    programs.retain(|path| project.named_main.as_ref().is_none_or(|named| named == path));
    project.choice = programs;
    project.choice.first().map(|path| Start::Program(path.to_string_lossy().into()))
}
