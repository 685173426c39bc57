//! Finds out which means of confinement this machine grants.

use std::env;

use rustix::process::getuid;

use super::{file_rules::landlock_version, filter, namespaces};
use crate::guards::Guards;

/// The highest version of Landlock to use. With it, a new kernel can stand in for an old one.
const LANDLOCK_CAP: &str = "AGON_LANDLOCK";
/// If this is 0, no namespaces are used.
const NAMESPACES: &str = "AGON_NAMESPACES";
/// If this is 0, the filter hands no call to the keeper.
const SUPERVISOR: &str = "AGON_SUPERVISOR";

fn cap(variable: &str) -> u8 {
    env::var(variable).ok().and_then(|text| text.parse().ok()).unwrap_or(u8::MAX)
}

fn usable_landlock() -> u8 {
    landlock_version().min(cap(LANDLOCK_CAP))
}

/// Why this machine cannot confine an engine, if it cannot.
pub fn why_no_sandbox() -> Option<String> {
    if usable_landlock() == 0 {
        return Some("it needs Linux 5.15 or later, with Landlock enabled".into());
    }
    (!filter::is_available()).then(|| "it needs system call filters, which it lacks".into())
}

/// Tries each means on this process, which is then fit for nothing else.
pub(crate) fn probe_guards() -> Guards {
    Guards {
        is_root: getuid().is_root(),
        landlock: usable_landlock(),
        has_namespaces: cap(NAMESPACES) > 0 && namespaces::try_all().is_ok(),
        has_supervisor: cap(SUPERVISOR) > 0 && filter::can_hand_over_calls(),
    }
}
