//! Spaces out work that is repeated, so that most of the processor's time is left to the engines.

use std::time::Instant;

/// The pause after some work, as a multiple of the time that the work took.
const PAUSE_PER_WORK_TIME: u32 = 10;

/// The time before which some work is not done again.
#[derive(Default)]
pub struct Pause(Option<Instant>);

impl Pause {
    /// The pause after work that was begun at `start`. It is longer for each of the `others`
    /// that are repeated too, so that together they take no more time than one would.
    pub fn after(start: Instant, others: usize) -> Self {
        Self(Some(Instant::now() + start.elapsed() * PAUSE_PER_WORK_TIME * (1 + others as u32)))
    }

    pub fn is_over(&self) -> bool {
        self.0.is_none_or(|end| Instant::now() >= end)
    }
}
