//! Measures an engine's time, and leaves out any time in which agon itself was suspended.

use std::time::{Duration, Instant};

/// The longest single wait, so that a stop or a suspension is noticed soon.
const TICK: Duration = Duration::from_millis(50);

/// A wait that overruns by this much means that agon was not running.
const STALL: Duration = Duration::from_millis(100);

/// The time that an engine has for one move, its margin included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveDeadline {
    /// By the clock on the wall.
    pub wall: Duration,
    /// In processor time, if that is what is charged.
    pub cpu: Option<Duration>,
}

/// Measures time in laps, one for each wait. A lap that overruns by far is not counted.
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

    /// The time used. It is never above the limit, since an answer that is there when agon checks
    /// was in time.
    pub fn used(&self) -> Duration {
        self.used.min(self.limit)
    }

    /// Brings the limit forward, so that no more than `time` is left.
    pub fn end_within(&mut self, time: Duration) {
        self.limit = self.limit.min(self.used + time);
    }

    /// When the last lap ended.
    pub fn last_lap_end(&self) -> Instant {
        self.lap_began
    }

    /// How long the next wait may be. Zero means that the time is up, after one last check for an
    /// answer.
    pub fn next_wait(&self) -> Duration {
        self.limit.saturating_sub(self.used).min(TICK)
    }

    /// Ends a lap that was meant to last no longer than `wait`.
    pub fn lap(&mut self, wait: Duration, now: Instant) {
        let lap = now.saturating_duration_since(self.lap_began);
        if lap < wait + STALL {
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
        watch.lap(TICK, began + 52 * MS);
        watch.lap(TICK, began + 60_052 * MS);
        watch.lap(TICK, began + 60_062 * MS);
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
