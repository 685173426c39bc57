//! Measures an engine's time, and leaves out any time in which agon itself was suspended.

use std::time::{Duration, Instant};

/// The longest single wait for an engine. It is short, so that agon soon notices a request to stop.
///
/// Also, if agon is suspended during a wait, none of that wait is charged, not even the part before
/// the suspension. Short waits keep that part small.
const MAX_WAIT: Duration = Duration::from_millis(50);

/// If a wait lasts this much longer than was asked for, agon is taken to have been suspended.
const SUSPENSION_THRESHOLD: Duration = Duration::from_millis(100);

/// The time that an engine has for one move, including the `margin` by which it may be late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveDeadline {
    /// The limit in wall time.
    pub wall: Duration,
    /// The limit in processor time, if the engine is charged by processor time.
    pub cpu: Option<Duration>,
}

/// Adds up time in laps, one lap for each wait for the engine. A lap during which agon was
/// suspended is not counted.
#[derive(Debug)]
pub(crate) struct Stopwatch {
    limit: Duration,
    used: Duration,
    lap_began: Instant,
}

impl Stopwatch {
    pub fn start(limit: Duration) -> Self {
        Self { limit, used: Duration::ZERO, lap_began: Instant::now() }
    }

    /// The time that has been counted, capped at the limit. agon may wake a little after the
    /// deadline and find an answer waiting. It cannot tell when that answer came, so the cap makes
    /// the answer count as on time.
    pub fn used(&self) -> Duration {
        self.used.min(self.limit)
    }

    /// Lowers the limit, if need be, so that at most `time` is left.
    pub fn end_within(&mut self, time: Duration) {
        self.limit = self.limit.min(self.used + time);
    }

    /// When the last lap ended.
    pub fn last_lap_end(&self) -> Instant {
        self.lap_began
    }

    /// How long the next wait may be. Zero means that the time is up: the caller should check for
    /// an answer once more, without waiting.
    pub fn next_wait(&self) -> Duration {
        self.limit.saturating_sub(self.used).min(MAX_WAIT)
    }

    /// Ends the current lap at `now`. `wait` is the timeout that the caller waited with in this
    /// lap.
    pub fn lap(&mut self, wait: Duration, now: Instant) {
        let lap = now.saturating_duration_since(self.lap_began);
        if lap < wait + SUSPENSION_THRESHOLD {
            self.used += lap;
        }
        self.lap_began = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn a_suspension_is_not_charged() {
        let mut watch = Stopwatch::start(1000 * MS);
        let began = watch.lap_began;
        watch.lap(MAX_WAIT, began + 52 * MS);
        watch.lap(MAX_WAIT, began + 60_052 * MS);
        watch.lap(MAX_WAIT, began + 60_062 * MS);
        assert_eq!(watch.used(), 62 * MS);
    }

    #[test]
    fn the_limit_leaves_one_last_look() {
        let mut watch = Stopwatch::start(30 * MS);
        assert_eq!(watch.next_wait(), 30 * MS);
        watch.lap(30 * MS, watch.lap_began + 45 * MS);
        assert_eq!((watch.used(), watch.next_wait()), (30 * MS, Duration::ZERO));
    }
}
