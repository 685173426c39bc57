//! The sandbox, through Landlock.

use std::{io, os::unix::process::CommandExt, path::Path, process::Command};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::launch::Sandbox;

/// The first version of Landlock that can stop an engine from signalling other processes.
const VERSION: ABI = ABI::V6;

const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Denies everything that Landlock can. It fails on an older kernel, so that no partial sandbox
/// passes for a whole one.
fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()
}

/// Why this machine cannot confine an engine, if it cannot.
pub fn why_no_sandbox() -> Option<String> {
    deny_all().err().map(|_| "it needs Linux 6.12 or later, with Landlock enabled".into())
}

pub(crate) fn confine(command: &mut Command, sandbox: &Sandbox, scratch: &Path) -> io::Result<()> {
    let rules = || {
        let everything = AccessFs::from_all(VERSION);
        deny_all()?
            .add_rules(path_beneath_rules(&sandbox.readable, AccessFs::from_read(VERSION)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules([scratch], everything & !make_devices()))
    };
    let mut rules = Some(rules().map_err(io::Error::other)?);
    let confine = move || match rules.take().map(RulesetCreated::restrict_self) {
        Some(Ok(_)) => Ok(()),
        _ => Err(io::ErrorKind::PermissionDenied.into()),
    };
    // SAFETY: a keeper has one thread, so the forked child inherits no lock that is held.
    unsafe { command.pre_exec(confine) };
    Ok(())
}

/// The right to make device files, which would be a way round every other rule.
fn make_devices() -> landlock::BitFlags<AccessFs> {
    AccessFs::MakeBlock | AccessFs::MakeChar
}
