//! Decides which failures lose an engine its game, and for which reason.

use agon_model::{GameEnd, Reason};
use agon_process::Overrun;
use agon_protocol::{Failure, Fault};
use agon_rules::Color;

/// Turns a failure of the engine that plays `side` into a loss for that side. A failure of the
/// machine, or an interruption, is not the engine's fault, and is returned as the error.
pub fn forfeit(side: Color, failure: Failure) -> Result<GameEnd, Failure> {
    let (reason, detail) = match failure {
        Failure::Fault(Fault::Late, detail) => (Reason::Time, detail),
        Failure::Fault(Fault::Overrun(overrun), detail) => match overrun {
            Overrun::Memory { .. } | Overrun::MemoryRefused(_) => (Reason::Memory, detail),
            Overrun::Processes(_) => (Reason::Processes, detail),
            Overrun::Disk(_) => (Reason::Disk, detail),
        },
        Failure::Fault(Fault::Crash, detail) | Failure::Unfit(detail) => (Reason::Crash, detail),
        Failure::System(_) | Failure::Interrupted => return Err(failure),
    };
    Ok(GameEnd::loss(side, reason, Some(detail)))
}
