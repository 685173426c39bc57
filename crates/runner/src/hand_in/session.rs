//! Runs the commands of one build, under its limits, and keeps their output.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agon_model::units::roughly;
use agon_process::{Keeper, Launch, ProcessEnd, Sandbox, SpawnError, StopFlag, run_to_end, shell};
use agon_protocol::sandbox_hint;

use super::{build_error::BuildError, tools::Tool};
use crate::sandbox::sandbox_reading;

/// One build that is under way.
pub struct Session<'a> {
    pub keeper: Keeper,
    /// The hand-in's files, and then the program too.
    pub files: PathBuf,
    /// A folder for what is not needed after the build.
    pub work: PathBuf,
    /// The variables and the limits of every command.
    pub settings: Launch,
    /// What the commands may read besides the system and the tools, or `None` for no sandbox.
    pub reads: Option<&'a [PathBuf]>,
    /// The tools that the commands may use.
    pub tools: Vec<Tool>,
    pub began: Instant,
    pub time: Duration,
    pub stop: &'a StopFlag,
    /// What the student is shown.
    pub log: String,
}

impl Session<'_> {
    /// Adds a line of agon's own to the log.
    pub fn say(&mut self, line: &str) {
        self.log.extend([line, "\n"]);
    }

    /// Runs the tool called `name` in the hand-in's folder, and returns whether it succeeded.
    pub fn run(&mut self, name: &str, arguments: &[&str]) -> Result<bool, BuildError> {
        self.run_in(&self.files.clone(), name, arguments)
    }

    /// Like [`Session::run`], for a question of agon's own, which the log does not show.
    pub fn run_quietly(&mut self, name: &str, arguments: &[&str]) -> Result<bool, BuildError> {
        let before = self.log.len();
        self.run(name, arguments).inspect(|_| self.log.truncate(before))
    }

    /// Like [`Session::run`], in the folder `dir`.
    pub fn run_in(
        &mut self,
        dir: &Path,
        name: &str,
        arguments: &[&str],
    ) -> Result<bool, BuildError> {
        let tool = Tool::find(name)?;
        let (launch, began) = (self.launch(dir, &tool, arguments), Instant::now());
        let run = run_to_end(&mut self.keeper, &launch, self.began + self.time, self.stop);
        let run = run.map_err(|error| match error {
            SpawnError::Overrun(overrun) => past_limit(overrun),
            error => BuildError::of_machine(format!("`{name}`: {error}")),
        })?;
        let command = shell::join([name].iter().chain(arguments));
        let shown = format!("$ {command}\n{}", run.output.trim_end());
        // Where the build is on this machine means nothing to the student.
        let [files, work] =
            [&self.files, &self.work].map(|folder| folder.join("").display().to_string());
        self.say(shown.trim_end().replace(&files, "").replace(&work, "TEMP/").as_str());
        match run.end {
            Some(ProcessEnd::Exit(0)) => Ok(true),
            Some(ProcessEnd::Overrun(overrun)) => Err(past_limit(overrun)),
            _ if self.stop.is_raised() => Err(BuildError::of_machine("it was interrupted")),
            None => {
                Err(past_limit(format!("took more than the {} that it may", roughly(self.time))))
            }
            Some(end) => {
                let hint = self.reads.and_then(|_| {
                    sandbox_hint(self.keeper.refusals(), began.elapsed(), &run.output, Some(end))
                });
                self.say(&format!(
                    "It {end}{}.",
                    hint.map_or(String::new(), |it| format!("; {it}"))
                ));
                Ok(false)
            }
        }
    }

    /// Runs `attempt` with each of `choices` until one succeeds. The log keeps only that attempt,
    /// or else the first.
    pub fn try_each<T>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        mut attempt: impl FnMut(&mut Self, T) -> Result<bool, BuildError>,
    ) -> Result<bool, BuildError> {
        let (start, mut first) = (self.log.len(), None);
        for choice in choices {
            if attempt(self, choice)? {
                return Ok(true);
            }
            first.get_or_insert(self.log.split_off(start));
        }
        self.log.extend(first);
        Ok(false)
    }

    /// The path of `name` in the folder for what is not kept, as an argument.
    pub fn temporary(&self, name: &str) -> String {
        self.work.join(name).to_string_lossy().into()
    }

    fn launch(&self, dir: &Path, tool: &Tool, arguments: &[&str]) -> Launch {
        let mut launch = Launch {
            program: tool.program.clone().into(),
            arguments: arguments.iter().map(|&it| it.into()).collect(),
            dir: dir.into(),
            ..self.settings.clone()
        };
        let tools = || [tool].into_iter().chain(&self.tools);
        // A launcher on `PATH` cannot run in the sandbox, so the real tools come first.
        let inherited = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let folders = tools().filter_map(|it| it.program.parent()).map(PathBuf::from);
        let (known, new): (Vec<_>, Vec<_>) = folders.partition(|it| inherited.contains(it));
        let path = env::join_paths(new.iter().chain(&known).chain(&inherited)).unwrap_or_default();
        launch.env.entry("PATH".into()).or_insert(path.to_string_lossy().into());
        launch.sandbox = self.reads.map(|reads| Sandbox {
            writable: [&self.files, &self.work].map(|it| OsStr::new(it).into()).into(),
            ..sandbox_reading(tools().flat_map(|it| &it.needs).chain(reads).cloned())
        });
        launch
    }
}

fn past_limit(what: impl std::fmt::Display) -> BuildError {
    BuildError::Entry(format!("does not build: its build {what}"))
}

/// `path` as an argument, which no tool can take for a flag.
pub fn argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with(['-', '@']) || text.is_empty() { format!("./{text}") } else { text.into() }
}
