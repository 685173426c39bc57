//! Has the kernel bound what an engine can take before the keeper's next measurement, and takes
//! root's privileges away.

use std::io;

use rustix::{
    process::{Resource, Rlimit, getrlimit, setrlimit},
    thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities},
};

use crate::{guards::Guards, limits::Limits, system::platform::spare::users_process_limit};

/// Each open pipe can hold memory that no measurement shows.
const MOST_OPEN_FILES: u64 = 4096;

/// The kernel's limits for one engine.
pub struct ResourceLimits([(Resource, Option<u64>); 4]);

impl ResourceLimits {
    /// Each is above the engine's own limit, so that the keeper can see the engine pass that.
    pub fn new(guards: &Guards, limits: Limits, is_scratch_mounted: bool) -> Self {
        let for_user = users_process_limit();
        // Without a namespace, the kernel counts all of the user's processes together.
        let processes = limits.processes.filter(|_| guards.has_namespaces).map(|limit| {
            let room = for_user.map_or(u64::MAX, |all| all / 64);
            room.clamp(limit + limit / 3, 4 * limit) + 2
        });
        let file_size = limits.disk.filter(|_| !is_scratch_mounted).map(|it| it.saturating_add(1));
        Self([
            (Resource::Nproc, processes.or(limits.processes.and(for_user))),
            (Resource::Fsize, file_size),
            (Resource::Nofile, limits.processes.and(Some(MOST_OPEN_FILES))),
            // A program that handles core dumps would write them outside the sandbox.
            (Resource::Core, Some(0)),
        ])
    }

    /// Sets the limits for this process, for good.
    pub fn impose(&self) -> io::Result<()> {
        for (resource, limit) in self.0 {
            if let Some(limit) = limit {
                let limit = Some(limit.min(getrlimit(resource).current.unwrap_or(u64::MAX)));
                setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
            }
        }
        Ok(())
    }
}

/// Gives up every privilege but root's right to open files of other users, which Landlock limits.
pub fn drop_privileges() -> io::Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?)
}
