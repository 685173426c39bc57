//! Builds one hand-in, or finds it built already.

use std::{
    env,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agon_config::BuildSpec;
use agon_model::{
    digest,
    escape::slug,
    units::{listed, roughly},
};
use agon_process::{Keeper, Launch, Limits, StopFlag, remove_folder, with_slashes};
use agon_store::path_for;

use super::{
    archive::ArchiveKind,
    build_error::BuildError,
    outcome::Outcome,
    recipes::{self, Project, Start},
    session::Session,
    unpack::{FileList, unpack},
};
use crate::{fingerprint::cached_sha256, shortages::what_has_run_out};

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
    /// Whether the caller asks again and again, as a watched league does. It then does not wait for
    /// a build that is under way, and a build that lacked a tool is not tried again.
    pub is_polled: bool,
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

/// The files that go into a build, as they are at one moment.
struct Inputs {
    hand_in: FileList,
    provided: Vec<FileList>,
    fingerprint: String,
}

impl BuildJob<'_> {
    /// Returns the build. An error is never the hand-in's fault.
    pub fn run(&self) -> Result<Built, BuildError> {
        match self.find_or_build() {
            Err(BuildError::Entry(why)) => Ok(Built {
                fingerprint: digest([&why]),
                sources: Vec::new(),
                folder: self.hand_in.into(),
                outcome: self.outcome(Err(why), String::new()),
            }),
            built => built,
        }
    }

    fn outcome(&self, start: Result<Start, String>, log: String) -> Outcome {
        let lacks_tool = start.is_err() && recipes::lacked_tool(&log);
        Outcome {
            start,
            lacks_tool,
            remarks: Vec::new(),
            log,
            time: self.time,
            limits: self.limits,
        }
    }

    /// Whether the build in `folder` need not be run again.
    fn still_holds(&self, outcome: &Outcome, folder: &Path) -> bool {
        match outcome.start {
            Ok(_) => folder.join("files").is_dir(),
            Err(_) if outcome.lacks_tool => self.is_polled,
            Err(_) => !outcome.was_allowed_less(self.time, self.limits),
        }
    }

    /// Keeps any other thread or agon from building in `folder`, until the file is dropped.
    fn lock(&self, folder: &Path) -> Result<File, BuildError> {
        let failed = |cause| BuildError::of_machine(format!("{}: {cause}", folder.display()));
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) if self.is_polled => Err(BuildError::Busy),
            Err(_) => lock.lock().map(|()| lock).map_err(failed),
        }
    }

    fn find_or_build(&self) -> Result<Built, BuildError> {
        let inputs = self.read_inputs()?;
        // The folder of builds may have come from another system.
        let conditions =
            digest([&inputs.fingerprint, &format!("{:?} {}", self.reads, env::consts::OS)]);
        let folder = path_for(self.builds, &slug(self.name), "").join(conditions);
        let known = || Outcome::read(&folder).filter(|outcome| self.still_holds(outcome, &folder));
        let outcome = match known() {
            Some(outcome) => outcome,
            None => {
                let _lock = self.lock(&folder)?;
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
            parts.extend([sha256, if is_renamable { String::new() } else { with_slashes(path) }]);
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
        let mut remarks = Vec::new();
        let start = self.build(inputs, &mut session, &mut remarks);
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
        let outcome = Outcome { remarks, ..self.outcome(start, log) };
        outcome.write(folder).map_err(BuildError::of_machine)?;
        Ok(outcome)
    }

    fn build(
        &self,
        inputs: &Inputs,
        session: &mut Session,
        remarks: &mut Vec<String>,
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
            let remedy = "to choose another, give it a `main`";
            remarks.push(format!(
                "took {} as the program, and not {others}; {remedy}",
                taken.display()
            ));
        }
        if project.has_failed_makefile && start.is_ok() {
            remarks.push("built it without its Makefile, which gave no program".into());
        }
        start
    }
}
