//! Works out which engines `agon check` is asked to try, and resolves them.

use std::{
    env,
    path::{self, Path},
    time::Duration,
};

use agon_config::{
    BuildSpec, EngineSpec, EventFile, EventSpec, LimitsSpec, OpeningsSpec, ProtocolChoice,
};
use agon_model::{SettingsSource, TimeControl};
use agon_process::{Limits, is_executable, own_program, real_path, why_no_sandbox};
use agon_protocol::Protocol;
use agon_rules::GameName;
use agon_runner::{
    Capacity, ResolveError, Selection, Wanted, check_sandboxes, check_sandboxes_of, default_limits,
    engines_as_copies, is_hand_in, is_runnable, load_event, resolve_selection,
};
use anyhow::Result;
use tempfile::TempDir;

use super::command::CheckCommand;
use crate::{console, exit::refusal, flag_engines::engine_spec, results_folder::event_folder};

/// The time for a move of a bare command, if its dialect can tell it that, and if it cannot.
const TOLD_TIME: Duration = Duration::from_millis(500);
const UNTOLD_TIME: Duration = Duration::from_secs(10);

/// The engines to try.
pub struct Subject {
    pub selection: Selection,
    /// How many are tried at once.
    pub at_once: usize,
    pub default_limits: Limits,
    /// The folder in which an engine without an event file is built.
    pub builds: Option<TempDir>,
}

impl Subject {
    pub fn of(command: &CheckCommand) -> Result<Self> {
        let (path, has_names) = (Path::new(&command.subject), !command.names.is_empty());
        let is_event = is_event_file(path);
        if is_event && (command.game.is_some() || command.protocol.is_some()) {
            return Err(refusal(
                "--game and --protocol are for a command",
                "set them in the event file",
            ));
        }
        if !is_event && (has_names || command.entry.is_some()) {
            let cause = format!(
                "`{}` is no event file, so it takes no names and no --entry",
                command.subject
            );
            return Err(refusal(
                cause,
                "put a command and its arguments in quotes, as in \"python3 bot.py\"",
            ));
        }
        match is_event {
            true if command.no_sandbox => Err(refusal(
                "--no-sandbox is for a hand-in alone",
                "set sandbox = false in the event file",
            )),
            true if has_names || command.entry.is_some() => Self::some_of_event(path, command),
            true => Self::whole_event(path, command),
            false => Self::bare(command),
        }
    }

    fn alone(selection: Selection, builds: Option<TempDir>) -> Self {
        Self { selection, at_once: 1, default_limits: default_limits(1), builds }
    }

    fn whole_event(path: &Path, command: &CheckCommand) -> Result<Self> {
        let plan = load_event(path, &own_program()?, &console::note)?;
        check_sandboxes(&plan, Some(&event_folder(&plan.event.name, command.out.as_deref())))?;
        let (capacity, engines) = (Capacity::of(&plan, true)?, engines_as_copies(&plan)?);
        let warnings = [plan.warnings, capacity.warnings].concat();
        let selection = Selection { event: plan.event, book: plan.book, engines, warnings };
        Ok(Self {
            selection,
            at_once: capacity.games,
            default_limits: capacity.default_limits,
            builds: None,
        })
    }

    fn some_of_event(path: &Path, command: &CheckCommand) -> Result<Self> {
        let file = EventFile::read(path)?;
        let entry = command.entry.as_deref().map(existing).transpose()?;
        let wanted = Wanted { names: &command.names, entry: entry.as_deref(), builds: None };
        let source = SettingsSource::EventFile;
        let selection = resolve_selection(
            &file.spec,
            source,
            &file.folder,
            &own_program()?,
            wanted,
            &console::note,
        );
        let selection = selection.map_err(|error| error.in_file(&file))?;
        let results = event_folder(&selection.event.name, command.out.as_deref());
        check_sandboxes_of(selection.engines.iter().map(|engine| &**engine), Some(&results))?;
        Ok(Self::alone(selection, None))
    }

    /// The engine is resolved twice, since its dialect decides what it can be asked to play.
    fn bare(command: &CheckCommand) -> Result<Self> {
        let (builds, path) = (TempDir::with_prefix("agon-")?, Path::new(&command.subject));
        let entry = (is_hand_in(path) && !(is_executable(path) && is_runnable(path)))
            .then(|| existing(path))
            .transpose()?;
        if let Some(why) = why_no_sandbox().filter(|_| entry.is_some() && !command.no_sandbox) {
            let cause =
                format!("a hand-in is tried in a sandbox, which this machine cannot give: {why}");
            return Err(refusal(cause, "if you trust it, add --no-sandbox"));
        }
        let engine = match entry {
            Some(_) => EngineSpec {
                // A hand-in is tried as a class would run it.
                limits: LimitsSpec { sandbox: Some(!command.no_sandbox), ..<_>::default() },
                each: Some("*".into()),
                build: Some(BuildSpec::Auto),
                ..<_>::default()
            },
            None => {
                let name = String::from_iter(command.subject.trim().chars().take(100));
                EngineSpec {
                    name: Some(name),
                    ..engine_spec(&command.subject, Protocol::Ugi, "the command")?
                }
            }
        };
        let choice = command.protocol.unwrap_or(ProtocolChoice::Auto);
        let engine = EngineSpec { protocol: engine.kept.is_none().then_some(choice), ..engine };
        let wanted =
            Wanted { entry: entry.as_deref(), builds: Some(builds.path()), ..Wanted::default() };
        let resolve = |protocol| -> Result<Selection> {
            let (spec, folder) = (&spec_for(&engine, command.game, protocol), &env::current_dir()?);
            resolve_selection(spec, SettingsSource::Flags, folder, &own_program()?, wanted, &|_| {})
                .map_err(|error| match error {
                    ResolveError::Spec(problem) => problem.problem.into(),
                    ResolveError::File(error) => error.into(),
                })
        };
        let first = resolve(if let ProtocolChoice::Named(protocol) = choice {
            protocol
        } else {
            Protocol::Ugi
        })?;
        let selection =
            resolve(first.engines.first().map_or(Protocol::Ugi, |it| it.config.protocol))?;
        Ok(Self::alone(selection, Some(builds)))
    }
}

/// An event file may have any name, and on some disks every file is executable.
fn is_event_file(path: &Path) -> bool {
    let has_ending = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let is_other_file = path.exists() && !is_hand_in(path);
    let is_one_word = path.exists() || !path.to_string_lossy().contains(" -");
    has_ending && is_one_word
        || is_other_file && (!is_executable(path) || EventFile::read(path).is_ok())
}

fn existing(path: &Path) -> Result<path::PathBuf> {
    let missing = |_| refusal(format!("there is no {}", path.display()), "correct the path");
    let (real, whole) = (real_path(path).map_err(missing)?, path::absolute(path)?);
    // A link keeps its own name, but `.` takes its folder's.
    Ok(if path.file_name().is_some() { whole } else { real })
}

/// An event for `engine` alone, which an engine that speaks `protocol` can play.
fn spec_for(engine: &EngineSpec, game: Option<GameName>, protocol: Protocol) -> EventSpec {
    let abilities = protocol.abilities();
    let time = TimeControl::PerMove(if abilities.tells_time { TOLD_TIME } else { UNTOLD_TIME });
    EventSpec {
        name: Some("check".into()),
        game: Some(game.unwrap_or(abilities.games[0])),
        openings: (!abilities.takes_opening_moves)
            .then(|| OpeningsSpec { random_turns: Some(0), ..<_>::default() }),
        engine: Some(vec![engine.clone()]),
        // With no event to say what is allowed, only a very late move is a fault.
        limits: LimitsSpec {
            time: Some(time),
            margin: Some(UNTOLD_TIME - TOLD_TIME).filter(|_| abilities.tells_time),
            ..<_>::default()
        },
        ..EventSpec::default()
    }
}
