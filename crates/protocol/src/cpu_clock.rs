//! Charges a move by the engine's processor time, for `clock = "cpu"`.

use std::time::Duration;

use agon_process::Keeper;

use crate::failure::{Failure, Fault, seconds};

/// The shortest wall time between two measurements while the engine thinks.
const MIN_CHECK_INTERVAL: Duration = Duration::from_millis(5);

/// Measures the processor time of one move, and enforces its limit.
pub struct CpuClock {
    limit: Duration,
    /// The processor time that the engine had used before this move.
    used_before: Duration,
    /// The wall time, from the start of the move, at which to measure again.
    next_check: Duration,
}

impl CpuClock {
    /// Starts the clock for a move that may take `limit` of processor time.
    pub fn start(limit: Duration, keeper: &mut Keeper) -> Self {
        Self { limit, used_before: keeper.processor_time(), next_check: limit }
    }

    /// Whether to measure again, now that the move has taken `elapsed` of wall time.
    pub fn is_check_due(&self, elapsed: Duration) -> bool {
        elapsed >= self.next_check
    }

    /// Returns the processor time of the move so far, or [`Fault::Late`] if it is over the limit.
    /// `elapsed` is the wall time of the move so far.
    pub fn measure(&mut self, elapsed: Duration, keeper: &mut Keeper) -> Result<Duration, Failure> {
        let used = keeper.processor_time().saturating_sub(self.used_before);
        if used > self.limit {
            let detail = format!("used more than {} of processor time", seconds(self.limit));
            return Err(Failure::Fault(Fault::Late, detail));
        }
        // Measure again when one busy thread would have used up the time that is left.
        self.next_check = elapsed + (self.limit - used).max(MIN_CHECK_INTERVAL);
        Ok(used)
    }
}
