//! Builds one hand-in, or finds it built already.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agon_config::BuildSpec;
use agon_model::{
    digest,
    escape::slug,
    units::{listed, roughly},
};
use agon_process::{Keeper, Launch, Limits, StopFlag, remove_folder};
use agon_store::replace_file;
use serde::{Deserialize, Serialize};

use super::{
    archive::ArchiveKind,
    build_error::BuildError,
    recipes::{self, Project, Start},
    session::Session,
    unpack::{FileList, unpack},
};
use crate::{fingerprint::cached_sha256, shortages::what_has_run_out};

/// The file in a build's folder that says what came of it. It is written last.
const OUTCOME: &str = "outcome.json";

/// A hand-in, and how to build it.
pub struct BuildJob<'a> {
    pub name: &'a str,
    pub hand_in: &'a Path,
    pub spec: &'a BuildSpec,
    pub main: Option<&'a str>,
    pub provided: Vec<PathBuf>,
    /// Whether the event has a command that starts the program.
    pub has_command: bool,
    pub env: &'a [(String, String)],
    /// What the build may read besides the system and the tools, or `None` for no sandbox.
    pub reads: Option<&'a [PathBuf]>,
    pub limits: Limits,
    pub time: Duration,
    /// The folder that holds every build.
    pub builds: &'a Path,
    pub agon: &'a Path,
    pub stop: &'a StopFlag,
    /// Called with a sentence when a build has been run.
    pub report: &'a (dyn Fn(&str) + Sync),
}

/// A hand-in that has been built, or has failed to.
#[derive(Debug)]
pub struct Built {
    /// A digest of the hand-in and of how it is built. It is the same on every machine.
    pub fingerprint: String,
    /// Its files, and those of the course.
    pub sources: Vec<PathBuf>,
    /// The folder that the program runs in.
    pub folder: PathBuf,
    pub outcome: Outcome,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// How to start the program, or why there is none, as a phrase that follows the entry's name.
    pub start: Result<Start, String>,
    /// If several files could be the program, a phrase that says which was taken.
    pub choice: Option<String>,
    /// The commands and their output.
    pub log: String,
    /// The time that it was allowed. With more, a failed build is tried again.
    time: Duration,
}

impl Outcome {
    fn failed(why: String, time: Duration) -> Self {
        Self { start: Err(why), choice: None, log: String::new(), time }
    }
}

/// The files that go into a build, as they are at one moment.
struct Inputs {
    hand_in: FileList,
    provided: Vec<FileList>,
    fingerprint: String,
}

impl BuildJob<'_> {
    /// Returns the build. An error is never the hand-in's fault.
    pub fn run(&self) -> Result<Built, agon_model::Problem> {
        match self.find_or_build() {
            Ok(built) => Ok(built),
            Err(BuildError::Organiser(problem)) => Err(problem),
            Err(BuildError::Entry(why)) => Ok(Built {
                fingerprint: digest([&why]),
                sources: Vec::new(),
                folder: self.hand_in.into(),
                outcome: Outcome::failed(why, self.time),
            }),
        }
    }

    fn find_or_build(&self) -> Result<Built, BuildError> {
        let inputs = self.read_inputs()?;
        let conditions = digest([&inputs.fingerprint, &format!("{:?}", self.reads)]);
        let folder = self.builds.join(slug(self.name)).join(conditions);
        let known = || {
            let outcome =
                serde_json::from_slice::<Outcome>(&fs::read(folder.join(OUTCOME)).ok()?).ok();
            outcome.filter(|it| {
                it.start.is_ok() && folder.join("files").is_dir()
                    || it.start.is_err() && it.time >= self.time
            })
        };
        let outcome = match known() {
            Some(outcome) => outcome,
            None => {
                // Another agon may be building the same hand-in.
                let lock =
                    fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
                let lock = lock.and_then(|lock| lock.lock().map(|()| lock));
                let _lock = lock.map_err(|cause| {
                    BuildError::of_machine(format!("{}: {cause}", folder.display()))
                })?;
                known().map_or_else(|| self.build_and_store(&inputs, &folder), Ok)?
            }
        };
        let lists = inputs.provided.into_iter().chain([inputs.hand_in]);
        let sources = lists.flat_map(|list| list.files).map(|(from, _)| from).collect();
        Ok(Built {
            fingerprint: inputs.fingerprint,
            sources,
            folder: folder.join("files"),
            outcome,
        })
    }

    fn read_inputs(&self) -> Result<Inputs, BuildError> {
        let hand_in = FileList::of(self.hand_in, false)?;
        let provided = self.provided.iter().map(|path| FileList::of(path, true));
        let provided: Vec<_> = provided.collect::<Result<_, _>>().map_err(|error| match error {
            BuildError::Entry(why) => BuildError::of_machine(format!("what is `provided` {why}")),
            error => error,
        })?;
        let line = if let BuildSpec::Command(line) = self.spec { line } else { "" };
        let mut parts = Vec::from(
            [line, self.main.unwrap_or_default(), &self.has_command.to_string()].map(String::from),
        );
        parts.extend(self.env.iter().map(|(name, value)| format!("{name}={value}")));
        for (from, path) in [&hand_in].into_iter().chain(&provided).flat_map(|list| &list.files) {
            let sha256 = cached_sha256(from).map_err(|cause| {
                BuildError::Entry(format!("cannot be read: {}: {cause}", path.display()))
            })?;
            let is_renamable = from == self.hand_in && ArchiveKind::of(path).is_some();
            parts.extend([
                sha256,
                if is_renamable { String::new() } else { path.to_string_lossy().into() },
            ]);
        }
        Ok(Inputs { hand_in, provided, fingerprint: digest(parts) })
    }

    fn build_and_store(&self, inputs: &Inputs, folder: &Path) -> Result<Outcome, BuildError> {
        let mut session = Session {
            keeper: Keeper::start(self.agon, Limits::default()).map_err(BuildError::of_machine)?,
            files: folder.join("files"),
            work: folder.join("work"),
            settings: Launch {
                env: self.env.iter().cloned().collect(),
                limits: self.limits,
                ..Launch::default()
            },
            reads: self.reads,
            tools: Vec::new(),
            began: Instant::now(),
            time: self.time,
            stop: self.stop,
            log: String::new(),
        };
        let mut choice = None;
        let start = self.build(inputs, &mut session, &mut choice);
        let Session { keeper, files, work, log, began, .. } = session;
        drop(keeper);
        let shortage = start.as_ref().err().and_then(|_| what_has_run_out(&[folder]));
        let _ = remove_folder(&work);
        if start.is_err() {
            let _ = remove_folder(&files);
        }
        let start = match (start, shortage) {
            (Ok(start), _) => Ok(start),
            (Err(BuildError::Entry(why)), None) => Err(why),
            (Err(BuildError::Entry(_)), Some(what)) => {
                return Err(BuildError::of_machine(format!("it ran out of {what}")));
            }
            (Err(error), _) => return Err(error),
        };
        if self.read_inputs()?.fingerprint != inputs.fingerprint {
            return Err(BuildError::Entry("changed while it was built".into()));
        }
        let verdict = if start.is_ok() { "Built" } else { "Could not build" };
        (self.report)(&format!("{verdict} {} ({}).", self.name, roughly(began.elapsed())));
        let outcome = Outcome { start, choice, log, time: self.time };
        replace_file(&folder.join(OUTCOME), |to| Ok(serde_json::to_writer_pretty(to, &outcome)?))
            .map_err(BuildError::of_machine)?;
        Ok(outcome)
    }

    fn build(
        &self,
        inputs: &Inputs,
        session: &mut Session,
        choice: &mut Option<String>,
    ) -> Result<Start, BuildError> {
        let (files, work) = (session.files.clone(), session.work.clone());
        let lay_out = || {
            [&files, &work].into_iter().for_each(|folder| _ = remove_folder(folder));
            unpack(&inputs.hand_in, &inputs.provided, &work.join("unpacked"), &files)
        };
        lay_out()?.iter().for_each(|note| session.say(note));

        let provided = || inputs.provided.iter().flat_map(|list| &list.files);
        let is_provided = |path: &Path| provided().any(|(_, provided)| provided == path);
        let main = self.main.map(|main| main.trim_start_matches("./").into());
        let mut project = Project::read(&files, &is_provided, main, self.has_command);
        let start = recipes::build(session, &mut project, self.spec, &|| lay_out().map(drop));
        if let [taken, others @ ..] = &project.choice[..]
            && !others.is_empty()
        {
            let others = listed(others.iter().map(|path| path.display()), others.len());
            *choice = Some(format!("took {} as the program, and not {others}", taken.display()));
        }
        start
    }
}
