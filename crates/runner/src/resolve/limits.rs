//! Works out one engine's limits, and refuses those that this machine cannot enforce.

use std::{path::PathBuf, time::Duration};

use agon_config::{KeyPath, LimitsSpec, SpecProblem};
use agon_model::{ClockKind, Timing};
use agon_process::{Limits, MEASURES_TREES, why_no_sandbox};

use super::{
    context::Context,
    listing::{Listing, TableKey},
    paths::expand_path,
};

pub const DEFAULT_MARGIN: Duration = Duration::from_millis(50);
const DEFAULT_STARTUP: Duration = Duration::from_secs(30);

/// The limits on one engine.
pub struct EngineLimits {
    pub timing: Timing,
    pub wall_limit: Option<Duration>,
    pub startup: Duration,
    pub restart: bool,
    pub resources: Limits,
    pub is_sandboxed: bool,
    /// The paths that a sandbox lets it read besides its own files.
    pub reads: Vec<PathBuf>,
}

/// Takes each limit from the engine's table, or else from the top level of the event file, or else
/// uses the default. The exception is `read`, whose paths are taken from both places.
pub fn limits_of(context: &Context, listing: &Listing) -> Result<EngineLimits, SpecProblem> {
    let (general, own) = (&context.spec.limits, &listing.table.limits);
    let time = own.time.or(general.time).ok_or_else(|| {
        KeyPath::TOP.problem("the event has no `time`", "add time = \"10+0.1\" at the top")
    })?;

    // The event's limits are checked even if this engine overrides them, so that a mistake in them
    // does not stay hidden.
    let mut readable = Vec::new();
    for (limits, table) in [(general, &TableKey::new(KeyPath::TOP)), (own, &listing.key)] {
        check_enforceable(limits, table)?;
        for (index, text) in limits.read.iter().flatten().enumerate() {
            let path = expand_path(context.folder, text);
            if !path.exists() {
                let cause = format!("there is no {}", path.display());
                return Err(table.key("read").item(index).problem(cause, "correct the path"));
            }
            readable.push(path);
        }
    }
    let is_sandboxed = own.sandbox.or(general.sandbox).unwrap_or(false);
    let is_for_nobody = general.disk.is_some() && !context.spec.has_sandbox();
    if own.disk.is_some() && !is_sandboxed || is_for_nobody {
        let key = if own.disk.is_some() { listing.key.key("disk") } else { KeyPath::of("disk") };
        return Err(key.problem("only the sandbox can limit what is written", "add sandbox = true"));
    }
    Ok(EngineLimits {
        timing: Timing {
            time,
            margin_ms: own.margin.or(general.margin).unwrap_or(DEFAULT_MARGIN).as_millis() as u64,
            clock: own.clock.or(general.clock).unwrap_or(ClockKind::Wall),
        },
        wall_limit: own.wall_limit.or(general.wall_limit),
        startup: own.startup.or(general.startup).unwrap_or(DEFAULT_STARTUP),
        restart: own.restart.or(general.restart).unwrap_or(false),
        resources: Limits {
            memory: own.memory.or(general.memory),
            processes: own.processes.or(general.processes),
            disk: own.disk.or(general.disk).filter(|_| is_sandboxed),
        },
        is_sandboxed,
        reads: readable,
    })
}

fn check_enforceable(limits: &LimitsSpec, table: &TableKey) -> Result<(), SpecProblem> {
    let measured = [
        ("clock", limits.clock == Some(ClockKind::Cpu)),
        ("memory", limits.memory.is_some()),
        ("processes", limits.processes.is_some()),
    ];
    if let Some((key, _)) = measured.into_iter().find(|&(_, is_set)| is_set && !MEASURES_TREES) {
        return Err(table
            .key(key)
            .problem("agon can measure this only on Linux, macOS and Windows", "delete the key"));
    }
    if limits.sandbox == Some(true)
        && let Some(why) = why_no_sandbox()
    {
        return Err(table.key("sandbox").problem(
            format!("this machine cannot give a sandbox: {why}"),
            "run the event on one that can, or in a virtual machine with sandbox = false",
        ));
    }
    Ok(())
}
