//! The sandbox, through Landlock.

use std::{io, os::unix::process::CommandExt, path::Path, process::Command};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::launch::Sandbox;

/// The first version of Landlock that can stop an engine from signalling other processes.
const LANDLOCK_VERSION: ABI = ABI::V6;

const ALLOWED_DEVICES: [&str; 5] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// A rule set that denies everything that Landlock can deny. Fails if the kernel does not support
/// `LANDLOCK_VERSION`, so that an engine is never run in a weaker sandbox than was promised.
fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK_VERSION))?
        .handle_access(AccessNet::from_all(LANDLOCK_VERSION))?
        .scope(Scope::from_all(LANDLOCK_VERSION))?
        .create()
}

/// Why this machine cannot confine an engine, if it cannot.
pub fn why_no_sandbox() -> Option<String> {
    deny_all().err().map(|_| "it needs Linux 6.12 or later, with Landlock enabled".into())
}

/// Makes `command` start in the sandbox. The only folder that it may write is `scratch`.
pub(crate) fn confine(command: &mut Command, sandbox: &Sandbox, scratch: &Path) -> io::Result<()> {
    let rules = || {
        let everything = AccessFs::from_all(LANDLOCK_VERSION);
        deny_all()?
            .add_rules(path_beneath_rules(
                &sandbox.readable,
                AccessFs::from_read(LANDLOCK_VERSION),
            ))?
            .add_rules(path_beneath_rules(
                ALLOWED_DEVICES,
                AccessFs::ReadFile | AccessFs::WriteFile,
            ))?
            .add_rules(path_beneath_rules([scratch], everything & !right_to_make_devices()))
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

/// The right to make device files, with which an engine could bypass every other rule.
fn right_to_make_devices() -> landlock::BitFlags<AccessFs> {
    AccessFs::MakeBlock | AccessFs::MakeChar
}
