//! What a recipe is given, and what it makes.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::hand_in::{
    build_error::BuildError,
    session::Session,
    sources::{Source, sort_by_likelihood},
    unpack::files_in,
};

/// An unpacked hand-in.
pub struct Project {
    /// Every file, by its path in the hand-in.
    pub files: Vec<PathBuf>,
    /// Those of them that are the student's.
    pub own_files: Vec<PathBuf>,
    /// The source files, with the student's likeliest program first and the course's files last.
    pub sources: Vec<Source>,
    /// How many of those are the student's.
    pub own_sources: usize,
    /// The file that the event names as the program, if it names one.
    pub named_main: Option<PathBuf>,
    /// Whether the event has a command that starts the program.
    pub has_command: bool,
    /// The files that could have been the program, if there were several. The first was taken.
    pub choice: Vec<PathBuf>,
    /// Whether it has a Makefile that gave no program, and was built without that.
    pub has_failed_makefile: bool,
}

impl Project {
    /// Reads the hand-in in `folder`, where the course has added the files that `is_provided`.
    pub fn read(
        folder: &Path,
        is_provided: &dyn Fn(&Path) -> bool,
        named_main: Option<PathBuf>,
        has_command: bool,
    ) -> Self {
        let files = files_in(folder);
        let sources = files.iter().filter_map(|path| Source::read(folder, path));
        let (provided, mut sources): (Vec<_>, Vec<_>) =
            sources.partition(|it| is_provided(&it.path));
        sort_by_likelihood(&mut sources);
        let own_sources = sources.len();
        sources.extend(provided);
        let own_files = files.iter().filter(|path| !is_provided(path)).cloned().collect();
        Self {
            files,
            own_files,
            sources,
            own_sources,
            named_main,
            has_command,
            choice: Vec::new(),
            has_failed_makefile: false,
        }
    }

    /// The innermost folder around `path` that has a file called `name`.
    pub fn folder_with<'a>(&self, name: &str, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().skip(1).find(|folder| self.files.contains(&folder.join(name)))
    }

    /// The name for a compiled program.
    pub fn program_name(&self) -> String {
        let name = format!("bot{EXE_SUFFIX}");
        let is_folder = |path: &PathBuf| path.starts_with(&name) && *path != name;
        if self.files.iter().any(is_folder) { format!("bot.out{EXE_SUFFIX}") } else { name }
    }
}

/// How a built hand-in is started, in its folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// This file is run.
    Program(String),
    /// Python runs this file.
    Python(String),
    /// Java runs a class.
    Java { class_path: String, class: String },
    /// Only the event's `command` can start it.
    ByCommand,
}

impl Start {
    /// The command, for an engine that may use so much `memory`.
    pub fn command(&self, memory: Option<u64>) -> Vec<String> {
        match self {
            Self::Program(file) => vec![format!("./{file}")],
            // Beginners' programs seldom flush their output.
            Self::Python(file) => ["python3", "-u", "-B", file].map(String::from).into(),
            Self::Java { class_path, class } => {
                // Left alone, Java sizes its heap and its threads by the machine.
                let heap = memory.map(|bytes| format!("-Xmx{}m", ((bytes / 3 * 2) >> 20).max(8)));
                let flags =
                    ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Djava.awt.headless=true"];
                let rest = ["-cp", class_path, class].map(String::from);
                flags.map(String::from).into_iter().chain(heap).chain(rest).collect()
            }
            Self::ByCommand => Vec::new(),
        }
    }
}

/// `start` if the compiler has succeeded, or else an error that quotes its first complaint.
pub fn compiled(has_succeeded: bool, session: &Session, start: Start) -> Result<Start, BuildError> {
    if has_succeeded {
        return Ok(start);
    }
    let is_agons = |line: &&str| ["$ ", "It ", "A build "].iter().any(|it| line.starts_with(it));
    let commands = session.log.rsplit("\n\nagon: ").next().unwrap_or_default();
    let output =
        commands.lines().skip_while(|line| !line.starts_with("$ ")).filter(|line| !is_agons(line));
    let is_error =
        |line: &&str| ["error", "Error", "undefined", "***"].iter().any(|it| line.contains(it));
    let line = output.clone().find(is_error).or(output.last());
    let quoted = line.map(|line| format!(": {}", String::from_iter(line.trim().chars().take(200))));
    Err(BuildError::Entry(format!("does not build{}", quoted.unwrap_or_default())))
}
