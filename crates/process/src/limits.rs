//! The limits on a process tree, and what the machine has to spare.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::system::COUNTS_THREADS;

/// The most that a process tree may use. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Its memory, in bytes.
    pub memory: Option<u64>,
    /// Its processes and threads.
    pub processes: Option<u64>,
    /// What it has written in its sandbox, in bytes.
    pub disk: Option<u64>,
}

impl Limits {
    /// These limits, with one of `defaults` in place of each that is not set.
    pub fn or(self, defaults: Self) -> Self {
        Self {
            memory: self.memory.or(defaults.memory),
            processes: self.processes.or(defaults.processes),
            disk: self.disk.or(defaults.disk),
        }
    }
}

/// A limit that a process tree went past. It prints as a phrase that follows the engine's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overrun {
    /// It used too much memory.
    Memory {
        /// The bytes that it used.
        used: u64,
        /// The bytes that it may use.
        limit: u64,
    },
    /// It asked for so much more memory than these bytes that the system refused it.
    MemoryRefused(u64),
    /// It had more processes and threads than this.
    Processes(u64),
    /// It wrote more bytes than this.
    Disk(u64),
}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mib = |bytes: u64| bytes.div_ceil(1 << 20);
        match *self {
            Self::Memory { used, limit } => {
                write!(f, "used {} MiB of memory, and may use {} MiB", mib(used), mib(limit))
            }
            Self::MemoryRefused(limit) => {
                write!(f, "asked for too much memory, and may use {} MiB", mib(limit))
            }
            Self::Processes(limit) => {
                let what = if COUNTS_THREADS { "processes and threads" } else { "processes" };
                write!(f, "had more than the {limit} {what} that it may have")
            }
            Self::Disk(limit) => write!(f, "wrote more than the {} MiB that it may", mib(limit)),
        }
    }
}

/// What the machine could still give to this user. What cannot be measured is `u64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spare {
    /// Memory, in bytes.
    pub memory: u64,
    /// Processes and threads.
    pub processes: u64,
    /// Room in the folder for temporary files, in bytes.
    pub disk: u64,
}
