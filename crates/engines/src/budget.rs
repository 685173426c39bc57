//! What a search may spend.

use std::time::{Duration, Instant};

/// The nodes between two looks at the clock.
const CLOCK_INTERVAL: u64 = 512;

/// The budget ran out before there was an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

/// An allowance of nodes and of time. Without a time it never reads the clock, so a search repeats exactly.
#[derive(Clone, Debug)]
pub struct Budget {
    nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    next_check: u64,
}

impl Budget {
    /// A budget whose time starts now, and which ends with the first limit that is reached.
    pub fn new(nodes: Option<u64>, time: Option<Duration>) -> Budget {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Budget { nodes: 0, max_nodes: nodes.unwrap_or(u64::MAX), deadline, next_check: 0 }
    }

    /// The nodes that have been spent.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.nodes)
    }

    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), Spent> {
        self.nodes += nodes;
        if self.nodes < self.next_check {
            return Ok(());
        }
        if self.nodes >= self.max_nodes || self.deadline.is_some_and(|end| Instant::now() >= end) {
            return Err(Spent);
        }
        self.next_check = self.max_nodes.min(self.nodes + CLOCK_INTERVAL);
        Ok(())
    }
}
