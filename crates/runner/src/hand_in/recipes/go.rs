//! Builds a program in Go.

use super::project::{Project, Start, compiled};
use crate::hand_in::{
    build_error::BuildError,
    session::{Session, argument},
    sources::{Language, Source},
    tools::Tool,
};

pub fn build(session: &mut Session, project: &Project, main: &Source) -> Result<Start, BuildError> {
    // A module that is not vendored can come only from what the organiser has fetched before.
    let modules = Tool::find("go")?.needs.into_iter().find(|path| path.ends_with("pkg/mod"));
    let modules =
        modules.filter(|it| it.exists()).map_or(session.temporary("modules"), |it| argument(&it));
    let settings = [
        ("GOMODCACHE", &*modules),
        ("GOCACHE", &session.temporary("cache")),
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("CGO_ENABLED", "0"),
    ];
    for (variable, value) in settings {
        session.settings.env.entry(variable.into()).or_insert(value.into());
    }

    let (name, folder) = (&*project.program_name(), main.path.parent().unwrap_or(&main.path));
    let is_beside = |it: &&Source| it.language == Language::Go && it.path.parent() == Some(folder);
    let helpers = project
        .sources
        .iter()
        .filter(is_beside)
        .filter(|it| !it.has_main() && !it.stem().ends_with("_test"));
    let sources = helpers.filter(|it| it.path != main.path).chain([main]);
    let sources = Vec::from_iter(
        sources.map(|it| argument(it.path.file_name().unwrap_or_default().as_ref())),
    );
    let output = argument(&session.files.join(name));
    let arguments = ["build", "-o", &output].into_iter().chain(sources.iter().map(String::as_str));
    let is_built = session.run_in(&session.files.join(folder), "go", &Vec::from_iter(arguments))?;
    if session.log.contains("GOPROXY=off") {
        session.say("A build has no network. To hand in the modules too, run `go mod vendor`.");
    }
    compiled(is_built, session, Start::Program(name.into()))
}
