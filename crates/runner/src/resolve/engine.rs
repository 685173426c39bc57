//! Resolves one engine: works out how to start it, and describes its build for the journal.

use std::sync::Arc;

use agon_config::SpecProblem;
use agon_engines::Builtin;
use agon_model::{Build, Entrant, Event, TimeControl, digest, rng::derive_seed};
use agon_process::Launch;
use agon_protocol::{EngineConfig, Protocol, Setup};

use super::{
    context::Context,
    dialect_abilities::{GameStarts, check_abilities},
    entries::ResolvedEntry,
    kept_engine::resolve_kept,
    limits::limits_of,
    listing::Listing,
    program::{Program, find_program},
};
use crate::{
    fingerprint::{EngineFiles, builtin_fingerprint},
    resolved_engine::{Origin, ResolvedEngine},
    sandbox::sandbox_reading,
};

/// Resolves an entrant that has not withdrawn.
pub fn resolve_engine(
    context: &mut Context,
    listing: &Listing,
    event: &Event,
    starts: GameStarts,
) -> Result<ResolvedEntry, SpecProblem> {
    let Listing { table, key, entrant: Entrant { name, .. }, .. } = listing;
    let limits = limits_of(context, listing)?;
    if table.random_moves.is_some() && table.builtin.is_none() {
        let cause = "only a built-in engine can be told to move at random";
        return Err(key.key("random_moves").problem(cause, "delete this key"));
    }
    if let Some(path) = &table.kept {
        return resolve_kept(context, listing, path, limits, event, starts);
    }
    let protocol = table.protocol.unwrap_or_default();
    let (options, env) = (listing.options.clone(), table.env.clone().unwrap_or_default());
    check_abilities(context, listing, event.game, starts, limits.timing.time)?;

    let program = match (table.builtin, &table.command) {
        (Some(builtin), None) => {
            let seed = derive_seed(event.seed, name.as_bytes());
            let program = builtin_program(context, builtin, seed, protocol, limits.timing.time);
            with_random_moves(program, table.random_moves.unwrap_or(0))
        }
        (None, Some(command)) => find_program(context, listing, command)?,
        (Some(_), Some(_)) => {
            let cause = "an engine is a built-in or a command, not both";
            let both = key.key("command").problem(cause, "delete one");
            return Err(both.and(key.key("builtin"), "the built-in"));
        }
        (None, None) => {
            let remedy = "add command = \"./program\", or builtin = \"greedy\"";
            return Err(key.problem(format!("nothing says how to start {name}"), remedy));
        }
    };

    let build = Build {
        fingerprint: match program.origin {
            Origin::Builtin(builtin) => builtin_fingerprint(builtin),
            _ => program.files.fingerprint(),
        },
        files: program.files.digests(),
        arguments: program.stored_arguments.clone(),
        protocol: protocol.to_string(),
        options: options.iter().cloned().collect(),
        env: env.iter().map(|(name, value)| (name.clone(), digest([value]))).collect(),
        memory: limits.resources.memory,
        timing: limits.timing,
    };
    let readable =
        limits.sandbox.clone().and_then(|more| Some([program.own_paths()?, more].concat()));
    let config = EngineConfig {
        agon: context.agon.into(),
        launch: Launch {
            program: program.path.into(),
            arguments: program.arguments,
            dir: program.folder.into(),
            env: env.into_iter().collect(),
            limits: limits.resources,
            sandbox: readable.map(sandbox_reading),
        },
        protocol,
        setup: Setup {
            game: event.game,
            options,
            memory: limits.resources.memory,
            has_set_positions: starts == GameStarts::Positions,
        },
        startup: limits.startup,
        working_copy: None,
    };
    let resolved = ResolvedEngine {
        name: name.clone(),
        config: Arc::new(config),
        timing: limits.timing,
        wall_limit: limits.wall_limit,
        restart: limits.restart,
        fingerprint: build.fingerprint.clone(),
        files: program.files,
        origin: program.origin,
        copy: None,
        unfit: None,
    };
    Ok(ResolvedEntry {
        entrant: Entrant { build: Some(build), ..listing.entrant.clone() },
        also_reads: limits.sandbox,
        engine: Some(resolved),
        interpreter: program.interpreter,
        problem: program.problem,
        fixed: None,
    })
}

/// Makes a built-in engine move at random on `percent` of its turns.
fn with_random_moves(mut program: Program, percent: u8) -> Program {
    if percent > 0 {
        program.stored_arguments = vec!["--random-moves".into(), percent.to_string()];
        program.arguments.extend_from_slice(&program.stored_arguments);
    }
    program
}

/// The `agon engine` command that runs `builtin`.
fn builtin_program(
    context: &Context,
    builtin: Builtin,
    seed: u64,
    protocol: Protocol,
    time: TimeControl,
) -> Program {
    let words =
        ["engine", builtin.as_str(), "--seed", &seed.to_string(), "--protocol", protocol.name()];
    let mut arguments = Vec::from(words.map(String::from));
    let move_time = match time {
        // In Amazons a side makes at most 46 moves, so a fiftieth of the base time per move is
        // safe.
        TimeControl::Fischer { base, increment } => Some(base / 50 + increment / 2),
        TimeControl::PerMove(time) => Some(time / 2),
        TimeControl::Nodes(_) | TimeControl::Depth(_) => None,
    };
    // If the dialect cannot send a time limit, the engine gets a fixed time per move as an argument
    // instead.
    if let Some(time) = move_time.filter(|_| !protocol.abilities().tells_time) {
        arguments.extend(["--move-time".into(), format!("{}ms", time.as_millis())]);
    }
    Program {
        origin: Origin::Builtin(builtin),
        path: context.agon.into(),
        arguments,
        stored_arguments: Vec::new(),
        folder: context.folder.into(),
        files: EngineFiles::default(),
        interpreter: None,
        problem: None,
    }
}
