//! Leaves an engine out of a run once it has failed to start three times in a row.

use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

const MOST_FAILED_STARTS: u8 = 3;

/// How many times in a row one engine has failed to start. All workers share the count.
#[derive(Default)]
pub struct FailedStarts(AtomicU8);

impl FailedStarts {
    /// Whether the engine is left out of this run.
    pub fn is_out(&self) -> bool {
        self.0.load(SeqCst) >= MOST_FAILED_STARTS
    }

    /// Resets the count after a successful start. An engine that is already left out stays out.
    pub fn count_success(&self) {
        self.update(|_| 0);
    }

    /// Counts a failed start, and returns whether this failure is the one that leaves the engine
    /// out. If `is_final` is true, the engine is left out at once, with no more attempts.
    pub fn count_failure(&self, is_final: bool) -> bool {
        let count = |failed: u8| if is_final { MOST_FAILED_STARTS } else { failed + 1 };
        self.update(count) == Some(MOST_FAILED_STARTS)
    }

    /// Lets an engine that was left out play again.
    pub fn readmit(&self) {
        self.0.store(0, SeqCst);
    }

    /// Applies `change` to the count, and returns the new count. If the engine is already left out,
    /// does nothing and returns `None`.
    fn update(&self, change: impl Fn(u8) -> u8) -> Option<u8> {
        let unless_out = |failed| (failed < MOST_FAILED_STARTS).then(|| change(failed));
        self.0.fetch_update(SeqCst, SeqCst, unless_out).ok().map(&change)
    }
}
