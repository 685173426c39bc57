//! Says through Landlock which files an engine may read and write.

use std::{ffi::OsString, path::PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// The first version of Landlock that can stop a file from being truncated.
pub const STOPS_TRUNCATION: u8 = 3;
/// The first version that can stop a signal to another process. No later one adds what agon needs.
pub const STOPS_SIGNALS: u8 = 6;

const ALLOWED_DEVICES: [&str; 5] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// The latest version that both agon and the kernel have, or 0 if Landlock is not enabled.
pub fn landlock_version() -> u8 {
    (1..=STOPS_SIGNALS).rev().find(|&version| deny_all(version).is_ok()).unwrap_or(0)
}

/// A rule set that denies all that `version` can deny, or fails if the kernel lacks any of it.
fn deny_all(version: u8) -> Result<RulesetCreated, RulesetError> {
    let abi = ABI::from(i32::from(version));
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let rules = rules.handle_access(AccessFs::from_all(abi))?;
    if version >= STOPS_SIGNALS { rules.scope(Scope::from_all(abi))? } else { rules }.create()
}

/// The rules for a process that may read `readable`, and read and write `writable`.
pub fn file_rules(
    version: u8,
    readable: &[OsString],
    writable: &[PathBuf],
) -> Result<RulesetCreated, RulesetError> {
    let abi = ABI::from(i32::from(version));
    // With a device file of its own, an engine could bypass every other rule.
    let all_but_devices = AccessFs::from_all(abi) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    deny_all(version)?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(ALLOWED_DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules(writable, all_but_devices))
}
