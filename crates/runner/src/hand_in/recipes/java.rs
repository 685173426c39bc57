//! Builds a program in Java.

use std::{fs, path::PathBuf};

use agon_process::PATH_LIST_SEPARATOR;

use super::project::{Project, Start, compiled};
use crate::hand_in::{
    build_error::BuildError,
    names::extension_of,
    session::{Session, argument},
    sources::{Language, Source},
};

const CLASSES: &str = "agon-classes";

pub fn build(session: &mut Session, project: &Project, main: &Source) -> Result<Start, BuildError> {
    // The compiler finds a class by its package and its name, whatever the student's layout is. Of
    // two files with one class, the course's is taken, or else the likelier.
    let (own, provided) = project.sources.split_at(project.own_sources);
    let (tree, mut all) = (session.work.join("java"), Vec::new());
    for source in
        own.iter().rev().chain(provided).chain([main]).filter(|it| it.language == Language::Java)
    {
        let place = place_of(source);
        tree.join(&place).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::copy(session.files.join(&source.path), tree.join(&place))?;
        all.extend((!source.is_beside_the_program()).then(|| argument(&place)));
    }
    all.sort();
    all.dedup();

    let jars = Vec::from_iter(project.files.iter().filter(|it| extension_of(it) == "jar"));
    let given = session.settings.env.get("CLASSPATH").cloned();
    let class_path = |from: &dyn Fn(&PathBuf) -> String| {
        let paths = [&PathBuf::from(CLASSES)]
            .into_iter()
            .chain(jars.iter().copied())
            .map(from)
            .collect::<Vec<_>>();
        [paths, Vec::from_iter(given.clone())].concat().join(PATH_LIST_SEPARATOR)
    };
    let files = session.files.clone();
    let (for_compiler, classes) =
        (class_path(&|it| argument(&files.join(it))), argument(&files.join(CLASSES)));
    let flags = [
        "-J-XX:+UseSerialGC",
        "-J-XX:-UsePerfData",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-sourcepath",
        ".",
    ];
    // At first only what the program refers to is compiled, since its tests may need libraries.
    let is_built =
        session.try_each([vec![argument(&place_of(main))], all], |session, sources| {
            let rest = ["-cp", &for_compiler, "-d", &classes]
                .into_iter()
                .chain(sources.iter().map(String::as_str));
            session.run_in(&tree, "javac", &Vec::from_iter(flags.into_iter().chain(rest)))
        })?;
    let class =
        package_of(main).into_iter().chain([&*main_class(main)]).collect::<Vec<_>>().join(".");
    compiled(is_built, session, Start::Java { class_path: class_path(&|it| argument(it)), class })
}

fn package_of(source: &Source) -> Vec<&str> {
    let name = source.words().nth(1).filter(|_| source.words().next() == Some("package"));
    name.unwrap_or_default().split('.').filter(|part| !part.is_empty()).collect()
}

/// Where the compiler expects `source`. A course site may have renamed the file.
fn place_of(source: &Source) -> PathBuf {
    let types = top_level_types(source);
    let name = types.iter().find(|it| it.is_public).map_or(source.stem(), |it| it.name.into());
    PathBuf::from_iter(package_of(source)).join(name + ".java")
}

fn main_class(source: &Source) -> String {
    let is_defined = |&(at, _): &(usize, &str)| source.code[..at].trim_end().ends_with("void");
    let main = source.code.match_indices("main").find(is_defined).map_or(0, |(at, _)| at);
    let around = top_level_types(source).into_iter().rfind(|it| it.start < main);
    around.map_or(source.stem(), |it| it.name.into())
}

/// A class or the like that is not inside another.
struct TopLevelType<'a> {
    name: &'a str,
    is_public: bool,
    /// Where its heading begins in the code.
    start: usize,
}

fn top_level_types(source: &Source) -> Vec<TopLevelType<'_>> {
    let (mut types, mut depth, mut start) = (Vec::new(), 0_u32, 0);
    for (at, brace) in source.code.match_indices(['{', '}']) {
        if brace == "{" && depth == 0 {
            let heading =
                source.code[start..at].split(|c: char| !c.is_alphanumeric() && !"_$".contains(c));
            let mut words = heading.filter(|word| !word.is_empty());
            let is_public = words.clone().any(|word| word == "public");
            words.find(|word| ["class", "interface", "enum", "record"].contains(word));
            types.extend(words.next().map(|name| TopLevelType { name, is_public, start }));
        }
        depth = if brace == "{" { depth + 1 } else { depth.saturating_sub(1) };
        start = at + 1;
    }
    types
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_placed_by_its_package_and_its_public_class() {
        let code = "package a.b; import java.util.*; class Move { public class In {} }
            public final class Main<T> { void f() {} public static void main(String[] s) {} } class Z {}";
        let source =
            Source { path: "ann_123.java".into(), language: Language::Java, code: code.into() };
        assert_eq!(place_of(&source), PathBuf::from("a/b/Main.java"));
        assert_eq!(main_class(&source), "Main");
    }
}
