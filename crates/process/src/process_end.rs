//! How a program ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{limits::Overrun, system::abnormal_end};

/// How a program ended. It prints as a phrase that follows the engine's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProcessEnd {
    /// It exited with this code.
    Exit(i32),
    /// The system ended it: on Unix with this signal, and on Windows with this status.
    Abnormal(i32),
    /// The keeper killed it for going past a limit.
    Overrun(Overrun),
    /// Its keeper died or stopped answering, so agon killed it.
    KeeperLost,
}

impl ProcessEnd {
    /// Whether this is how the system call filter ends a program for another kind of processor.
    pub fn is_by_filter(self) -> bool {
        matches!(self, Self::Abnormal(number) if abnormal_end::is_by_filter(number))
    }
}

impl fmt::Display for ProcessEnd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exit(code) => write!(f, "exited with code {code}"),
            Self::Abnormal(number) => f.write_str(&abnormal_end::describe(number)),
            Self::Overrun(overrun) => overrun.fmt(f),
            Self::KeeperLost => {
                f.write_str("lost its keeper, the process of agon's that is its parent")
            }
        }
    }
}
