//! Resolves one engine: works out how to start it, and describes its build for the journal.

use std::sync::Arc;

use agon_config::{ProtocolChoice, SpecProblem};
use agon_engines::Builtin;
use agon_model::{Build, Entrant, Event, Problem, TimeControl, digest, rng::derive_seed};
use agon_process::Launch;
use agon_protocol::{EngineConfig, Protocol, Setup};

use super::{
    auto_protocol::find_protocol,
    built_entry::build_entry,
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
    resolved_engine::{Origin, ResolvedEngine, Unfit},
    sandbox::sandbox_reading,
};

/// The keys that mean nothing without `build`.
const BUILD_KEYS: [&str; 3] = ["main", "provided", "build_time"];

/// Resolves an entrant that has not withdrawn.
pub fn resolve_engine(
    context: &mut Context,
    listing: &Listing,
    event: &Event,
    starts: GameStarts,
) -> Result<ResolvedEntry, SpecProblem> {
    let Listing { table, key, entrant: Entrant { name, .. }, .. } = listing;
    let mut limits = limits_of(context, listing)?;
    if table.random_moves.is_some() && table.builtin.is_none() {
        let cause = "only a built-in engine can be told to move at random";
        return Err(key.key("random_moves").problem(cause, "delete this key"));
    }
    if let Some(path) = &table.kept {
        return resolve_kept(context, listing, path, limits, event, starts);
    }
    if let Some(extra) =
        BUILD_KEYS.iter().find(|it| table.build.is_none() && table.given_keys().contains(it))
    {
        return Err(key.key(extra).problem("this key is for a build", "add build = \"auto\""));
    }
    let named = match table.protocol {
        Some(ProtocolChoice::Named(protocol)) => Some(protocol),
        Some(ProtocolChoice::Auto) if table.builtin.is_none() => None,
        _ => Some(Protocol::default()),
    };
    let protocol = named.unwrap_or_default();
    let (options, env) = (listing.options.clone(), table.env.clone().unwrap_or_default());
    check_abilities(context, listing, protocol, event.game, starts, limits.timing.time)?;

    let (mut hand_in, mut unfit, mut sources) = (None, None, None);
    let program = match (table.builtin, &table.command) {
        (None, _) if let Some(spec) = &table.build => {
            let entry = build_entry(context, listing, spec, &limits)?;
            if entry.is_pending {
                return Ok(ResolvedEntry::pending(listing));
            }
            sources = Some((entry.fingerprint(), entry.files));
            (hand_in, unfit) = (Some(entry.hand_in), entry.unfit);
            limits.reads.extend(entry.needs);
            entry.program
        }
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

    let (fingerprint, files) = sources.unwrap_or_else(|| match program.origin {
        Origin::Builtin(builtin) => (builtin_fingerprint(builtin), Vec::new()),
        _ => (program.files.fingerprint(), program.files.digests()),
    });
    let mut build = Build {
        fingerprint,
        files,
        arguments: program.stored_arguments.clone(),
        protocol: protocol.to_string(),
        options: options.iter().cloned().collect(),
        env: env.iter().map(|(name, value)| (name.clone(), digest([value]))).collect(),
        memory: limits.resources.memory,
        timing: limits.timing,
    };
    let also_reads = limits.is_sandboxed.then_some(limits.reads);
    let readable = also_reads.clone().and_then(|more| Some([program.own_paths()?, more].concat()));
    let mut config = EngineConfig {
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
    if named.is_none() && unfit.is_none() && program.problem.is_none() {
        let found = find_protocol(context, name, &config, &build);
        let found = found.map_err(|problem| key.key("protocol").blame(problem.within(name)))?;
        let Some(found) = found else { return Ok(ResolvedEntry::pending(listing)) };
        config.protocol = *found.as_ref().unwrap_or(&protocol);
        build.protocol = config.protocol.to_string();
        // What one entry turns out to speak is no fault of the event's.
        let fits = check_abilities(
            context,
            listing,
            config.protocol,
            event.game,
            starts,
            limits.timing.time,
        );
        unfit = found.err().or(fits.err().map(|problem| cannot_play(name, problem.problem)));
    }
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
        unfit,
        hand_in,
    };
    Ok(ResolvedEntry {
        entrant: Entrant { build: Some(build), ..listing.entrant.clone() },
        also_reads,
        engine: Some(resolved),
        interpreter: program.interpreter,
        problem: program.problem,
        ..ResolvedEntry::default()
    })
}

fn cannot_play(name: &str, problem: Problem) -> Unfit {
    let why = format!("cannot play this event: {problem}");
    Unfit::at_start(why.clone(), format!("{name} {why}\n"))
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
