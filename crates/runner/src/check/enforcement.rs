//! Says what the sandbox enforces on this machine.

use std::{io, sync::Arc};

use agon_model::units::size;
use agon_process::{Limits, guards};

use crate::resolved_engine::{Origin, ResolvedEngine};

/// Sentences on how `engines` are confined, given the `default_limits` of a sandbox. There are none
/// if all the engines are the user's own, and have no sandbox.
pub fn describe_enforcement(
    engines: &[Arc<ResolvedEngine>],
    default_limits: Limits,
) -> io::Result<Vec<String>> {
    let playing = engines.iter().filter(|engine| engine.unfit.is_none());
    let (confined, free): (Vec<_>, Vec<_>) =
        playing.partition(|it| it.config.launch.sandbox.is_some());
    let mut sentences = Vec::new();
    if let Some(first) = confined.first() {
        let guards = guards(&first.config.agon)?;
        sentences.push(format!(
            "The sandbox uses {}. It keeps an engine from the network, and from others' files and processes.",
            guards.means()
        ));
        let limits =
            Vec::from_iter(confined.iter().map(|it| it.config.launch.limits.or(default_limits)));
        let most = |of: fn(&Limits) -> Option<u64>, words: &dyn Fn(u64) -> String| {
            let all: Option<Vec<u64>> = limits.iter().map(of).collect();
            all.and_then(|all| all.into_iter().max()).map_or("any amount".into(), words)
        };
        sentences.push(format!(
            "An engine may have up to {} of memory, {} processes and threads, and {} of disk.",
            most(|it| it.memory, &size),
            most(|it| it.processes, &|count| count.to_string()),
            most(|it| it.disk, &size),
        ));
        sentences.extend(guards.weaknesses().into_iter().map(|it| format!("However, {it}.")));
    }
    if free.iter().any(|engine| engine.origin == Origin::Submission) {
        sentences.push("An entry without `sandbox = true` can do all that you can.".into());
    }
    Ok(sentences)
}
