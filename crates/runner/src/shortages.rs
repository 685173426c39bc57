//! Tells an engine's own failure from one that a shortage on the machine may have caused.
//!
//! Only measurements count here. What an engine says of its failure does not, since it could then
//! have a lost game played again.

use std::{
    env,
    path::Path,
    sync::{Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use agon_model::Reason;
use agon_process::{Spare, out_of_memory_kills, spare, spare_disk};

/// How often a game or a start is tried again if its failure may not have been the engine's fault.
pub const MOST_RETRIES: u32 = 2;
pub const RETRY_DELAY: Duration = Duration::from_millis(500);

/// With less than this to spare after an engine has ended, the machine has run out.
const NEXT_TO_NOTHING: Spare = Spare { memory: 16 << 20, processes: 4, disk: 64 << 10 };
/// An overrun may have caused a crash that came up to this long after it.
const AFTER_OVERRUN: Duration = Duration::from_secs(1);
/// An engine can fail before the overrun that caused it is noticed, so a verdict waits this long.
const NOTICE_DELAY: Duration = Duration::from_millis(200);

/// Whose fault a failure was. The text says what happened.
pub enum Blame {
    Engine,
    /// The machine has run out of something.
    Machine(String),
    /// Perhaps that of an engine in another game, which took too much for a moment.
    Neighbour(String),
}

/// What the workers of one machine know of its shortages.
pub struct Shortages {
    /// Whether games are played side by side, under limits that an engine could pass.
    has_neighbours: bool,
    /// When an engine was last found past its limit on processes or disk.
    last_overrun: Mutex<Option<Instant>>,
}

/// The state of the machine when a game began.
pub struct Watch<'a> {
    shortages: &'a Shortages,
    began: Instant,
    kills: Option<u64>,
}

impl Shortages {
    pub fn new(has_neighbours: bool) -> Self {
        Self { has_neighbours, last_overrun: Mutex::default() }
    }

    /// Begins to watch a game. The kernel's kills are counted only if it `has_memory_limit`.
    pub fn watch(&self, has_memory_limit: bool) -> Watch<'_> {
        let kills = has_memory_limit.then(out_of_memory_kills);
        Watch { shortages: self, began: Instant::now(), kills }
    }
}

impl Watch<'_> {
    /// Judges the end of a game, once any engine that failed has been killed. If that engine had no
    /// memory limit, it may itself have used the machine's memory up.
    pub fn blame(&self, reason: Reason, had_memory_limit: bool) -> Blame {
        let last_overrun =
            || self.shortages.last_overrun.lock().unwrap_or_else(PoisonError::into_inner);
        let since = match reason {
            Reason::Crash => Instant::now().checked_sub(AFTER_OVERRUN),
            Reason::Time => self.began.checked_sub(AFTER_OVERRUN),
            Reason::Processes | Reason::Disk => {
                *last_overrun() = Some(Instant::now());
                return Blame::Engine;
            }
            _ => return Blame::Engine,
        };
        let has_killed = || self.kills.is_some_and(|before| out_of_memory_kills() > before);
        let lacking = (had_memory_limit && has_killed()).then(|| "memory".into());
        if let Some(what) = lacking.or_else(|| what_has_run_out(&[])) {
            return Blame::Machine(format!("the machine ran out of {what}"));
        }
        if self.shortages.has_neighbours {
            thread::sleep(NOTICE_DELAY);
            if last_overrun().is_some_and(|overrun| Some(overrun) > since) {
                let why = "an engine in another game went past its limits just then";
                return Blame::Neighbour(why.into());
            }
        }
        Blame::Engine
    }
}

/// What the machine has next to nothing left of. The disks of `folders` count too.
pub fn what_has_run_out(folders: &[&Path]) -> Option<String> {
    let (spare, temporary) = (spare(), env::temp_dir());
    let is_full = |folder: &&Path| spare_disk(folder) < NEXT_TO_NOTHING.disk;
    if spare.memory < NEXT_TO_NOTHING.memory {
        Some("memory".into())
    } else if spare.processes < NEXT_TO_NOTHING.processes {
        Some("processes".into())
    } else {
        let full = folders.iter().copied().chain([&*temporary]).find(is_full);
        full.map(|folder| format!("room in {}", folder.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_or_a_late_move_beside_an_overrun_is_in_doubt() {
        let shortages = Shortages::new(true);
        let (quiet, disturbed) = (shortages.watch(false), shortages.watch(false));
        assert!(matches!(quiet.blame(Reason::Time, false), Blame::Engine));
        assert!(matches!(shortages.watch(false).blame(Reason::Processes, false), Blame::Engine));
        assert!(matches!(disturbed.blame(Reason::Time, false), Blame::Neighbour(_)));
        assert!(matches!(disturbed.blame(Reason::Illegal, false), Blame::Engine));
    }
}
