//! Which means of confining a program this machine grants.

use serde::{Deserialize, Serialize};

/// A scratch folder of up to this many bytes is kept in memory, if the machine grants namespaces.
const LARGEST_SCRATCH_IN_MEMORY: u64 = 512 << 20;

/// What the sandbox is made of on this machine, besides its system call filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guards {
    /// The version of Landlock that is used.
    pub landlock: u8,
    /// Whether an engine gets namespaces of its own.
    pub has_namespaces: bool,
    /// Whether the filter can hand a system call to the keeper.
    pub has_supervisor: bool,
    /// Whether agon runs as root, whose processes the kernel does not count.
    pub is_root: bool,
}

impl Guards {
    /// Whether the scratch folder of an engine that may write `disk` bytes takes memory.
    pub fn keeps_in_memory(&self, disk: u64) -> bool {
        self.has_namespaces && disk <= LARGEST_SCRATCH_IN_MEMORY
    }

    /// The means that are in use, as a phrase.
    pub fn means(&self) -> String {
        let filter = "a system call filter";
        match self.has_namespaces {
            true => format!("Landlock {}, {filter} and namespaces", self.landlock),
            false => format!("Landlock {} and {filter}", self.landlock),
        }
    }

    /// A sentence on each guard that is weaker here than it could be.
    pub fn weaknesses(&self) -> Vec<&'static str> {
        let all = [
            (
                !self.has_namespaces,
                "this machine grants no namespaces, so an engine can pass `processes` or `disk` for \
                 a moment before it is stopped, and it has no System V shared memory",
            ),
            (
                self.is_root && self.has_namespaces,
                "agon runs as root, so an engine can pass `processes` for a moment before it is \
                 stopped; for a hard limit, run agon as another user",
            ),
            (
                !self.has_supervisor,
                "agon cannot supervise system calls here, so an engine can change the permissions \
                 of files, and cannot use Python's `multiprocessing`",
            ),
        ];
        all.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect()
    }
}
