//! Builds a program in Rust, with Cargo if it has a `Cargo.toml`.

use std::env::consts::EXE_SUFFIX;

use agon_process::rename;

use super::{
    command::programs_in,
    project::{Project, Start, compiled},
};
use crate::hand_in::{
    build_error::BuildError,
    session::{Session, argument},
    sources::Source,
    tools::Tool,
};

pub fn build(session: &mut Session, project: &Project, main: &Source) -> Result<Start, BuildError> {
    // Rust for Windows has a linker of its own.
    session.tools.extend(if cfg!(windows) { None } else { Some(Tool::find("cc")?) });
    let name = &*project.program_name();
    let Some(folder) = project.folder_with("Cargo.toml", &main.path) else {
        let path = argument(&main.path);
        let is_built =
            session.try_each(["--edition=2021", "--edition=2024"], |session, edition| {
                session.run("rustc", &["-O", edition, "--crate-name=bot", "-o", name, &path])
            })?;
        return compiled(is_built, session, Start::Program(name.into()));
    };
    // The organiser's own Cargo folder is hidden from the build.
    for variable in ["CARGO_HOME", "CARGO_TARGET_DIR"] {
        session.settings.env.insert(variable.into(), session.temporary(variable));
    }
    let (folder, root) = (argument(folder), session.temporary("installed"));
    let is_built =
        session.run("cargo", &["install", "--offline", "--path", &folder, "--root", &root])?;
    if !is_built && session.log.contains("offline mode") {
        session.say("A build has no network. To hand in the crates too, run `cargo vendor`.");
    }
    let start = compiled(is_built, session, Start::Program(name.into()))?;

    let programs = programs_in(root.as_ref()).into_iter().map(|(path, _)| path);
    let is_other = |path: &std::path::PathBuf| !path.ends_with(main.stem() + EXE_SUFFIX);
    let program = programs.min_by_key(is_other).unwrap_or_default();
    rename(&session.work.join("installed").join(program), &session.files.join(name))?;
    Ok(start)
}
