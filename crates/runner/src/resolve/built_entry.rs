//! Builds an entry that has the key `build`, and finds its program in the result.

use std::{borrow::Cow, path::PathBuf, time::Duration};

use agon_config::{BuildSpec, EngineSpec, SpecProblem};
use agon_model::{FileDigest, NoStartCause, Problem, digest};
use agon_process::{Limits, shell, why_no_sandbox};

use super::{
    context::Context,
    limits::EngineLimits,
    listing::Listing,
    paths::{expand_path, matching_paths},
    program::{Program, find_program},
};
use crate::{
    capacity::build_limits,
    fingerprint::EngineFiles,
    hand_in::{BuildError, BuildJob, Built, Tool, display_name},
    resolved_engine::{HandIn, Origin, Unfit},
    sandbox::sandbox_reading,
};

const DEFAULT_BUILD_TIME: Duration = Duration::from_secs(300);
/// The interpreters that a built entry's sandbox is opened for, wherever they are installed.
const INTERPRETERS: [&str; 3] = ["python3", "python", "java"];

/// The program of an entry that is built, and what the journal stores of it. The program itself
/// differs from machine to machine, so the entry is known by what it was built from.
pub struct BuiltEntry {
    pub program: Program,
    pub hand_in: HandIn,
    pub files: Vec<FileDigest>,
    /// What its interpreter must be let read.
    pub needs: Vec<PathBuf>,
    pub unfit: Option<Unfit>,
    /// Whether it is still being built elsewhere, so that nothing is known of it.
    pub is_pending: bool,
}

/// Builds the entry, unless it is built already.
pub fn build_entry(
    context: &mut Context,
    listing: &Listing,
    spec: &BuildSpec,
    limits: &EngineLimits,
) -> Result<BuiltEntry, SpecProblem> {
    let (name, key) = (&listing.entrant.name, listing.key.key("build"));
    let path = match (&listing.submission, &listing.table.dir) {
        (Some(path), _) => path.clone(),
        (None, Some(dir)) if expand_path(context.folder, dir).exists() => {
            expand_path(context.folder, dir)
        }
        (None, _) => {
            return Err(
                key.problem("there are no files to build", "name them with `each` or `dir`")
            );
        }
    };
    let mut entry = BuiltEntry {
        program: Program::missing(path.clone()),
        hand_in: HandIn { path, sources: Vec::new(), log: String::new() },
        files: Vec::new(),
        needs: Vec::new(),
        unfit: None,
        is_pending: false,
    };
    let (cause, why) = match fill(context, listing, spec, limits, &mut entry) {
        Ok(()) => return Ok(entry),
        Err(Failure::Spec(problem)) => return Err(problem),
        Err(Failure::Build(BuildError::Busy)) => {
            return Ok(BuiltEntry { is_pending: true, ..entry });
        }
        Err(Failure::Build(BuildError::Entry(why))) => (NoStartCause::Build, why),
        Err(Failure::LacksTool(why)) => (
            NoStartCause::Machine,
            format!("calls a program that this machine lacks, and so {why}"),
        ),
        // A league that is running goes on with the others, until the organiser has mended this.
        Err(Failure::Build(BuildError::Organiser(problem))) if context.is_running => {
            (NoStartCause::Machine, format!("is not built, through no fault of its own: {problem}"))
        }
        Err(Failure::Build(BuildError::Organiser(problem))) => {
            return Err(key.blame(problem.within(name)));
        }
    };
    entry.hand_in.log += &format!("\n{name} {why}\n");
    entry.hand_in.log = entry.hand_in.log.trim_start().into();
    entry.unfit = Some(Unfit { cause, why, log: entry.hand_in.log.clone() });
    Ok(entry)
}

enum Failure {
    Spec(SpecProblem),
    Build(BuildError),
    LacksTool(String),
}

fn fill(
    context: &mut Context,
    listing: &Listing,
    spec: &BuildSpec,
    limits: &EngineLimits,
    entry: &mut BuiltEntry,
) -> Result<(), Failure> {
    let Built { fingerprint, sources, folder, outcome } =
        run_job(context, listing, spec, limits, entry)?;
    let (name, table) = (&listing.entrant.name, &listing.table);
    entry.files.push(FileDigest { file: display_name(&entry.hand_in.path), sha256: fingerprint });
    (entry.hand_in.sources, entry.hand_in.log) = (sources, outcome.log);
    for remark in outcome.remarks {
        entry.hand_in.log.insert_str(0, &format!("agon {remark}.\n"));
        context.warnings.push(format!("{name}: {remark}"));
    }
    let start = outcome.start.map_err(|why| match outcome.lacks_tool {
        true => Failure::LacksTool(why),
        false => Failure::Build(BuildError::Entry(why)),
    })?;

    let mut command =
        table.command.clone().unwrap_or_else(|| start.command(limits.resources.memory));
    entry.hand_in.log += &format!("\nIt is started with: {}\n", shell::join(&command));
    if let Some(first) = command.first_mut().filter(|first| INTERPRETERS.contains(&first.as_str()))
    {
        let Tool { program, needs } = Tool::find(first).map_err(Failure::Build)?;
        (*first, entry.needs) = (program.to_string_lossy().into(), needs);
    }
    let table = Cow::Owned(EngineSpec { dir: None, ..table.clone().into_owned() });
    let in_folder = Listing { submission: Some(folder), table, ..listing.clone() };
    let program = find_program(context, &in_folder, &command).map_err(Failure::Spec)?;
    // What the command takes from elsewhere, such as an adapter, decides its play too.
    let files = program
        .files
        .paths()
        .zip(program.files.digests())
        .skip(program.interpreter.is_some().into());
    entry
        .files
        .extend(files.filter(|(path, _)| !path.starts_with(&program.folder)).map(|(_, it)| it));
    entry.program =
        Program { stored_arguments: listing.table.command.clone().unwrap_or_default(), ..program };
    Ok(())
}

fn run_job(
    context: &Context,
    listing: &Listing,
    spec: &BuildSpec,
    limits: &EngineLimits,
    entry: &BuiltEntry,
) -> Result<Built, Failure> {
    let (table, hand_in) = (&listing.table, &entry.hand_in.path);
    let refuse = |key, cause: String, remedy: &str| {
        Failure::Spec(listing.key.key(key).problem(cause, remedy))
    };
    let is_confined = table.limits.sandbox.or(context.spec.limits.sandbox) != Some(false);
    if let Some(why) = is_confined.then(why_no_sandbox).flatten() {
        let cause = format!("a build runs in the sandbox, which this machine cannot give: {why}");
        return Err(refuse("build", cause, "to build without one, set sandbox = false"));
    }
    let readable = sandbox_reading(limits.reads.clone()).readable;
    let all_hand_ins = hand_in.parent().filter(|_| is_confined && listing.submission.is_some());
    if let Some(wide) =
        readable.iter().find(|it| all_hand_ins.is_some_and(|all| all.starts_with(it)))
    {
        let cause =
            format!("a build may read {}, which contains the other hand-ins", wide.display());
        return Err(refuse("build", cause, "move the hand-ins, or narrow `read`"));
    }
    let mut provided = Vec::new();
    for (index, pattern) in table.provided.iter().flatten().enumerate() {
        let found = matching_paths(context.folder, pattern).and_then(|paths| match paths[..] {
            [] => Err(Problem::new("no file fits this", "paths start at this file's folder")),
            _ => Ok(paths),
        });
        provided.extend(
            found.map_err(|it| Failure::Spec(listing.key.key("provided").item(index).blame(it)))?,
        );
    }
    let resources = build_limits(&context.builds);
    let job = BuildJob {
        name: &listing.entrant.name,
        hand_in,
        spec,
        main: table.main.as_deref(),
        provided,
        has_command: table.command.is_some(),
        env: table.env.as_deref().unwrap_or_default(),
        reads: is_confined.then_some(&limits.reads),
        limits: if is_confined { resources } else { Limits { disk: None, ..resources } },
        time: table.build_time.unwrap_or(DEFAULT_BUILD_TIME),
        builds: &context.builds,
        is_polled: context.is_running,
        agon: context.agon,
        stop: &context.stop,
        report: context.report,
    };
    job.run().map_err(Failure::Build)
}

impl BuiltEntry {
    pub fn fingerprint(&self) -> String {
        digest(self.files.iter().map(|file| &file.sha256))
    }
}

impl Program {
    /// Stands in for the program of a hand-in that has none.
    fn missing(hand_in: PathBuf) -> Self {
        Self {
            origin: Origin::Submission,
            path: PathBuf::new(),
            arguments: Vec::new(),
            stored_arguments: Vec::new(),
            folder: hand_in,
            files: EngineFiles::default(),
            interpreter: None,
            problem: None,
        }
    }
}
