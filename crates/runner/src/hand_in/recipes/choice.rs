//! Chooses a hand-in's recipe, and the file that is its program.

use std::path::{Path, PathBuf};

use agon_config::BuildSpec;
use agon_model::units::listed;
use agon_process::is_executable;

use super::{
    c, command, go, java,
    project::{Project, Start},
    python, rust,
};
use crate::hand_in::{
    archive::OTHER_ARCHIVES,
    build_error::BuildError,
    names::extension_of,
    session::Session,
    sources::{Language, is_makefile, path_rank},
};

/// Builds `project`. `reset` unpacks it anew, after a failed attempt has left its traces.
pub fn build(
    session: &mut Session,
    project: &mut Project,
    spec: &BuildSpec,
    reset: &dyn Fn() -> Result<(), BuildError>,
) -> Result<Start, BuildError> {
    check_has_files(project)?;
    if let BuildSpec::Command(line) = spec {
        return command::run_line(session, project, line);
    }
    let main = match &project.named_main {
        Some(named) => project.sources.iter().position(|source| source.path == *named),
        None => (project.own_sources > 0).then_some(0),
    };
    let is_source_named = project.named_main.is_some() && main.is_some();
    if let Some(folder) = makefile_folder(project, main).filter(|_| !is_source_named) {
        match command::make(session, project, &folder) {
            Err(BuildError::Entry(_))
                if main.is_some() && session.began.elapsed() < session.time =>
            {
                session.say(
                    "\nagon: the Makefile gave no program, so the sources are built without it.",
                );
                project.has_failed_makefile = true;
                reset()?;
            }
            made => return made,
        }
    }
    let Some(main) = main else { return ready_made(session, project) };
    if project.named_main.is_none() {
        let own = project.sources[..project.own_sources].iter();
        let others = own.skip(1).filter(|it| it.has_main() && !it.is_beside_the_program());
        project.choice =
            project.sources[..1].iter().chain(others).map(|it| it.path.clone()).collect();
    }
    let recipe = match project.sources[main].language {
        Language::C | Language::Cpp => c::build,
        Language::Java => java::build,
        Language::Python => python::build,
        Language::Rust => rust::build,
        Language::Go => go::build,
    };
    recipe(session, project, &project.sources[main])
}

/// The outermost folder with a Makefile, of those around the likeliest program.
fn makefile_folder(project: &Project, main: Option<usize>) -> Option<PathBuf> {
    let folders = project.files.iter().filter(|it| is_makefile(it)).filter_map(|it| it.parent());
    let is_around =
        |folder: &&Path| main.is_none_or(|at| project.sources[at].path.starts_with(folder));
    folders.filter(is_around).min_by_key(|folder| folder.components().count()).map(PathBuf::from)
}

/// The start of a hand-in that has nothing to compile: a script, or a finished program.
fn ready_made(session: &Session, project: &mut Project) -> Result<Start, BuildError> {
    let programs = project.files.iter().filter(|path| is_executable(&session.files.join(path)));
    let mut programs = Vec::from_iter(programs.cloned());
    programs.sort_by_key(|path| path_rank(path));
    command::choose_program(project, programs).ok_or_else(|| {
        let own = &project.own_files;
        BuildError::Entry(match &project.named_main {
            Some(named) => format!("has no program `{}`, which `main` names", named.display()),
            None => format!(
                "has no Makefile, and no source file in C, C++, Java, Python, Rust or Go, but only {}",
                listed(own.iter().map(|it| it.display()), own.len())
            ),
        })
    })
}

/// Refuses a hand-in with nothing that can be read. The course's files must not make it seem built.
fn check_has_files(project: &Project) -> Result<(), BuildError> {
    let own = &project.own_files;
    let packed = own.iter().find(|it| OTHER_ARCHIVES.contains(&&*extension_of(it)));
    match packed.filter(|_| project.own_sources == 0 && !own.iter().any(|it| is_makefile(it))) {
        Some(packed) => Err(BuildError::Entry(format!(
            "is packed as `{}`, which agon cannot unpack; use .zip or .tar.gz",
            packed.display()
        ))),
        None if own.is_empty() => Err(BuildError::Entry("is empty".into())),
        None => Ok(()),
    }
}
