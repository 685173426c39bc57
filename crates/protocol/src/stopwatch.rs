use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// The longest single wait, so that a stop or a suspension is soon noticed.
const TICK: Duration = Duration::from_millis(50);

/// A wait that overruns by this much means that agon was not running.
const STALL: Duration = Duration::from_millis(100);

/// Tells every waiting engine of a run to give up. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(pub(crate) Arc<AtomicBool>);

impl Stop {
    /// Raises the flag.
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether it was raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

/// The time that an engine has for one move, its margin included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// By the clock on the wall.
    pub wall: Duration,
    /// In processor time, if that is what is charged.
    pub cpu: Option<Duration>,
}

/// Measures an engine's time in laps, and leaves out any lap in which agon was suspended.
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

    /// Never above the limit: an answer that is there when agon looks was in time.
    pub fn used(&self) -> Duration {
        self.used.min(self.limit)
    }

    /// Brings the limit forward, so that no more than `time` is left.
    pub fn end_within(&mut self, time: Duration) {
        self.limit = self.limit.min(self.used + time);
    }

    /// When the last lap ended.
    pub fn last_look(&self) -> Instant {
        self.lap_began
    }

    /// How long the next wait may be. Zero means one last look.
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
