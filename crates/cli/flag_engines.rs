//! Turns an engine that is named on the command line into its spec, and resolves a spec that was
//! made from flags.

use std::{env, path::Path};

use agon_config::{
    EngineSpec, EventSpec, KeyPath, OptionSpec, ProtocolChoice, SpecProblem, split_command,
};
use agon_engines::Builtin;
use agon_model::{Problem, SettingsSource};
use agon_process::{own_program, program_at};
use agon_protocol::Protocol;
use agon_runner::{Plan, ResolveError, resolve};
use agon_store::kept::{find_by_name, split_path};
use anyhow::Result;

use crate::results_folder::RESULTS;

/// Makes the spec of the engine that is typed as `text`, without a name. `text` is read as the path
/// of a file if that file exists, or else as a built-in's name, a league's version, or a command
/// with arguments. An error calls the engine `role`.
pub fn engine_spec(text: &str, protocol: Protocol, role: &str) -> Result<EngineSpec> {
    let words = if Path::new(text).is_file() {
        vec![text.into()]
    } else if let Ok(builtin) = text.parse::<Builtin>() {
        return Ok(EngineSpec { builtin: Some(builtin), ..EngineSpec::default() });
    } else if program_at(text.into()).is_file() {
        vec![text.into()]
    } else if let Some(kept) = kept_version(text)? {
        return Ok(kept);
    } else {
        split_command(text).map_err(|problem| problem.within(role).or_remedy("close it"))?
    };
    let dir = Some(env::current_dir()?.to_string_lossy().into());
    Ok(EngineSpec {
        command: Some(words),
        dir,
        protocol: Some(ProtocolChoice::Named(protocol)),
        ..EngineSpec::default()
    })
}

/// The spec of a league's version, if `text` is one: `results/league/ann@3`, or just `ann@3`.
pub fn kept_version(text: &str) -> Result<Option<EngineSpec>> {
    let path = match split_path(Path::new(text)) {
        Some(_) => Some(text.into()),
        None if text.contains('@') => find_by_name(Path::new(RESULTS), text)?,
        None => None,
    };
    let path = path.map(std::path::absolute).transpose()?;
    let spec = |path: &Path| EngineSpec {
        kept: Some(path.to_string_lossy().into()),
        ..EngineSpec::default()
    };
    Ok(path.as_deref().map(spec))
}

/// Parses the value of `--option`.
pub fn parse_option(text: &str) -> Result<OptionSpec, Problem> {
    let (name, value) = text.split_once('=').ok_or(Problem::plain("write it as Hash=64"))?;
    Ok(OptionSpec::new(name.trim(), value.trim()))
}

/// Resolves a spec that was made from flags. An error is reported with the flag or the argument to
/// change, which `flag_of` names.
pub fn resolve_flags(spec: &EventSpec, flag_of: fn(&KeyPath) -> String) -> Result<Plan> {
    resolve(spec, SettingsSource::Flags, &env::current_dir()?, &own_program()?).map_err(|error| {
        match error {
            ResolveError::Spec(SpecProblem { key, problem, .. }) => {
                problem.within(flag_of(&key)).into()
            }
            ResolveError::File(error) => error.into(),
        }
    })
}
