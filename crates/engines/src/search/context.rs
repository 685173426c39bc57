//! The limits and the progress callback of the search for one move.

use std::time::Instant;

use crate::{Budget, Report, Rng};

/// The work of choosing one move.
pub(super) struct Thinking<'a> {
    pub(super) budget: Budget,
    pub(super) max_depth: u32,
    /// After this, a new depth would hardly be begun before the time is up.
    pub(super) last_start: Option<Instant>,
    pub(super) rng: Rng,
    pub(super) report: &'a mut dyn FnMut(Report),
}

impl Thinking<'_> {
    pub(super) fn may_begin(&self, depth: u32) -> bool {
        depth == 1
            || depth <= self.max_depth && self.last_start.is_none_or(|last| Instant::now() < last)
    }

    pub(super) fn tell(&mut self, depth: u32, score: i32) {
        (self.report)(Report { depth, score, nodes: self.budget.nodes() });
    }
}
