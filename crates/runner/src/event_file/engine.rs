//! One `[[engine]]` table.

use std::{collections::BTreeMap, sync::Arc};

use agon_engines::{Builtin, derive_seed};
use agon_protocol::{Launch, Protocol, Setup, Spec};
use agon_record::{Build, Event, TimeControl};

use super::{File, Problem, Value, abilities::Starts, field::Listing, program::Program};
use crate::{Contestant, plan::Origin, sandbox};

impl File<'_> {
    /// How to run the engine, and what the journal is to know of it.
    pub(super) fn engine(
        &mut self,
        listing: &Listing,
        event: &Event,
        starts: Starts,
    ) -> Result<(Contestant, Build), Problem> {
        let table = listing.table;
        let limits = self.limits(table)?;
        let protocol: Protocol = table.read("protocol", Value::parse)?.unwrap_or_default();
        let options = table.read("options", settings)?.unwrap_or_default();
        let env = table.read("env", settings)?.unwrap_or_default();
        self.check_abilities(listing, protocol, event.game, starts, limits.timing.time)?;

        let program = match (table.get("builtin"), table.get("command")) {
            (Some(builtin), None) => {
                let mut program = self.builtin(builtin.parse()?, &listing.name, event);
                program.arguments.extend(speaking(protocol, limits.timing.time));
                program
            }
            (None, Some(command)) => self.program(listing, command)?,
            (Some(builtin), Some(command)) => {
                let both =
                    command.problem("an engine is a built-in or a command, not both", "delete one");
                return Err(both.and(builtin.place(), "the built-in"));
            }
            (None, None) => {
                let cause = format!("nothing says how to start {}", listing.name);
                return Err(
                    table.problem(cause, "add command = \"./program\", or builtin = \"greedy\"")
                );
            }
        };
        let build = Build {
            fingerprint: match program.origin {
                Origin::Builtin(builtin) => format!("{builtin}/{}", builtin.version()),
                _ => program.files.fingerprint(),
            },
            files: program.files.digests(),
            arguments: program.stored_arguments.clone(),
            protocol: protocol.to_string(),
            options: options.clone(),
            env: env
                .iter()
                .map(|(name, value)| (name.clone(), agon_record::digest([value])))
                .collect(),
            memory: limits.memory,
            timing: limits.timing,
        };
        let sandbox = limits
            .sandbox
            .and_then(|more| Some(sandbox::reading(program.own_paths()?.into_iter().chain(more))));
        let spec = Spec {
            agon: self.agon.into(),
            launch: Launch {
                program: program.path.into(),
                arguments: program.arguments,
                dir: program.folder.into(),
                env,
                memory: limits.memory,
                sandbox,
            },
            protocol,
            setup: Setup {
                game: event.game,
                options,
                has_set_positions: starts == Starts::Positions,
            },
            startup: limits.startup,
        };
        let contestant = Contestant {
            name: listing.name.clone(),
            spec: Arc::new(spec),
            timing: limits.timing,
            wall_limit: limits.wall_limit,
            fingerprint: build.fingerprint.clone(),
            files: program.files,
            origin: program.origin,
        };
        Ok((contestant, build))
    }

    fn builtin(&self, builtin: Builtin, name: &str, event: &Event) -> Program {
        let seed = derive_seed(event.seed, name.as_bytes()).to_string();
        Program {
            origin: Origin::Builtin(builtin),
            path: self.agon.into(),
            arguments: ["engine", builtin.as_str(), "--seed", &seed].map(String::from).into(),
            stored_arguments: Vec::new(),
            folder: self.folder.clone(),
            files: Default::default(),
        }
    }
}

/// The arguments that make a built-in speak `protocol`, and keep to a time that it is not told.
fn speaking(protocol: Protocol, time: TimeControl) -> Vec<String> {
    let mut arguments = vec!["--protocol".into(), protocol.to_string()];
    let pace = match time {
        // A side has at most 46 moves.
        TimeControl::Fischer { base, increment } => Some(base / 50 + increment / 2),
        TimeControl::PerMove(time) => Some(time / 2),
        TimeControl::Nodes(_) | TimeControl::Depth(_) => None,
    };
    if let Some(pace) = pace.filter(|_| !protocol.abilities().tells_time) {
        arguments.extend(["--move-time".into(), format!("{}ms", pace.as_millis())]);
    }
    arguments
}

/// Options or environment variables. A line end in an option would be a command to the engine.
fn settings(value: Value) -> Result<BTreeMap<String, String>, Problem> {
    let setting = |(name, value): (toml::Spanned<&str>, Value)| {
        let (place, name, text) = (name.span(), name.into_inner(), value.text()?);
        if name.is_empty() || name.contains(|c: char| c.is_control() || c == '=') {
            return Err(Problem::new(
                place,
                "this will not do as a name",
                "use one line without `=`",
            ));
        }
        if text.contains(['\n', '\r']) {
            return Err(value.problem("this value has a line end in it", "keep it on one line"));
        }
        Ok((name.to_owned(), text))
    };
    value.pairs()?.into_iter().map(setting).collect()
}
