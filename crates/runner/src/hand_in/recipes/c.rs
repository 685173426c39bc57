//! Builds a program in C or C++.

use std::{collections::BTreeSet, fs, path::Path};

use super::project::{Project, Start, compiled};
use crate::hand_in::{
    build_error::BuildError,
    session::{Session, argument},
    sources::{Language, Source, is_header},
    tools::missing,
};

/// The standards that a file is tried in, in order.
const CPP_STANDARDS: [&str; 3] = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"];
const C_STANDARDS: [&str; 3] = ["-std=gnu17", "-std=gnu2x", "-std=gnu89"];

/// With these, a function that lacks its `return` simply returns, as it does for the compilers of
/// Visual Studio and Botzone. Otherwise GCC lets it run on into other code.
const FORGIVE_MISSING_RETURN: [&str; 2] =
    ["-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"];

/// Botzone's name for JsonCpp's header, and the name that the library installs it under.
const BOTZONE_JSON: [&str; 2] = ["jsoncpp/json.h", "jsoncpp/json/json.h"];

pub fn build(session: &mut Session, project: &Project, main: &Source) -> Result<Start, BuildError> {
    let is_c = |source: &&Source| matches!(source.language, Language::C | Language::Cpp);
    let others =
        project.sources.iter().filter(is_c).filter(|it| it.path != main.path && !it.has_main());
    let others = Vec::from_iter(others);
    let mentions = |text: &str| others.iter().chain([&main]).any(|it| it.code.contains(text));

    // Bots for Botzone tell by this name that they are not on their author's machine.
    let mut flags = vec!["-O2".to_owned(), "-pthread".into(), "-D_BOTZONE_ONLINE".into()];
    flags.extend(FORGIVE_MISSING_RETURN.map(String::from));
    flags.extend(mentions("intrin.h>").then(|| "-march=native".into()));
    let headers = project.files.iter().filter(|path| is_header(path)).filter_map(|it| it.parent());
    let folders = BTreeSet::from_iter(headers.flat_map(Path::ancestors));
    flags.extend(folders.into_iter().map(|folder| format!("-idirafter{}", argument(folder))));
    let mut libraries = vec!["-pthread", "-lm"];
    if mentions(BOTZONE_JSON[0]) && !project.files.iter().any(|it| it.ends_with(BOTZONE_JSON[0])) {
        flags.push(add_json_header(session)?);
        libraries.push("-ljsoncpp");
    }

    let (name, object) = (&*project.program_name(), session.temporary("main.o"));
    let has_cpp = others.iter().chain([&main]).any(|it| it.language == Language::Cpp);
    let link = |session: &mut Session, inputs: &[&str]| {
        session
            .run(if has_cpp { "c++" } else { "cc" }, &[&["-o", name], inputs, &libraries].concat())
    };
    let mut is_built = compile(session, main, &flags, &object)?;
    let before_link = session.log.len();
    if is_built && !link(session, &[&object])? {
        is_built = false;
        if !others.is_empty() {
            session.log.truncate(before_link);
            let archive = archive_of(session, &others, &flags)?;
            is_built = link(session, &[&object, &archive])?;
        }
    }
    compiled(is_built, session, Start::Program(name.into()))
}

fn compile(
    session: &mut Session,
    source: &Source,
    flags: &[String],
    object: &str,
) -> Result<bool, BuildError> {
    let (compiler, language, standards) = match source.language {
        Language::C => ("cc", &["-fcommon", "-xc"][..], C_STANDARDS),
        _ => ("c++", &["-xc++"][..], CPP_STANDARDS),
    };
    let (flags, path) = (Vec::from_iter(flags.iter().map(String::as_str)), argument(&source.path));
    session.try_each(standards, |session, standard| {
        session.run(
            compiler,
            &[&[standard], &flags[..], language, &["-c", &path, "-o", object]].concat(),
        )
    })
}

/// Puts those of `sources` that compile into an archive. The linker takes from that only what the
/// program needs, so the files of a hand-in's other programs do no harm.
fn archive_of(
    session: &mut Session,
    sources: &[&Source],
    flags: &[String],
) -> Result<String, BuildError> {
    let mut words = vec!["rcs".to_owned(), session.temporary("others.a")];
    for (number, source) in sources.iter().enumerate() {
        let object = session.temporary(&format!("{number}.o"));
        if compile(session, source, flags, &object)? {
            words.push(object);
        }
    }
    session.run("ar", &Vec::from_iter(words.iter().map(String::as_str)))?;
    Ok(words.swap_remove(1))
}

/// Offers JsonCpp as Botzone does, and returns the flag with which the compiler finds it.
fn add_json_header(session: &mut Session) -> Result<String, BuildError> {
    let [botzones, installed] = BOTZONE_JSON;
    let header = session.temporary(botzones);
    fs::create_dir_all(session.work.join("jsoncpp"))?;
    fs::write(&header, format!("#include <{installed}>\n"))?;
    match session.run_quietly("c++", &["-xc++", "-M", &header])? {
        true => Ok(format!("-I{}", session.temporary("."))),
        false => Err(missing("the library JsonCpp (Debian's libjsoncpp-dev)")),
    }
}
