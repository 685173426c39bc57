//! Measures a keeper's engine again and again, for its limits and its processor time.

use std::time::{Duration, Instant};

use crate::{
    limits::{Limits, Overrun},
    system::{
        platform::{self, Confinement},
        processor_time::ProcessorTime,
    },
};

const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// The time between two checks is at least this many times what one takes.
const INTERVAL_PER_CHECK: u32 = 4;
/// How often the processor time is noted once an engine has had several processes. Each child that
/// nobody waits for can hide this much.
const NOTE_INTERVAL: Duration = Duration::from_millis(2);

/// What is measured of one engine, and when next.
pub struct Measurements {
    limits: Limits,
    next_check: Instant,
    /// This is `None` until agon first asks for the time.
    time: Option<ProcessorTime>,
    has_forked: bool,
    next_note: Instant,
    /// When the engine was paused, if it is. It then uses no more, so one more check will do.
    paused_since: Option<Instant>,
    last_check: Instant,
}

impl Measurements {
    pub fn new() -> Self {
        let (limits, now) = (Limits::default(), Instant::now());
        Self {
            limits,
            next_check: now,
            time: None,
            has_forked: false,
            next_note: now,
            paused_since: None,
            last_check: now,
        }
    }

    /// Begins to measure a new process.
    pub fn begin(&mut self, limits: Limits) {
        (self.limits, self.has_forked, self.paused_since) = (limits, false, None);
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.paused_since = is_paused.then(Instant::now);
    }

    /// How long until a measurement is due, if any is needed.
    pub fn wait(&self) -> Option<Duration> {
        let may_have_changed = self.paused_since.is_none_or(|since| self.last_check < since);
        let check =
            (self.limits != Limits::default() && may_have_changed).then_some(self.next_check);
        let note = (self.time.is_some() && self.paused_since.is_none()).then_some(self.next_note);
        let next = check.into_iter().chain(note).min()?;
        Some(next.saturating_duration_since(Instant::now()))
    }

    /// Takes the measurements that are due.
    pub fn take_due(&mut self, sandbox: Option<&Confinement>) -> Option<Overrun> {
        if self.time.is_some() && Instant::now() >= self.next_note {
            self.processor_time();
        }
        (Instant::now() >= self.next_check).then(|| self.check(sandbox)).flatten()
    }

    /// The processor time of every process that has run under this keeper.
    pub fn processor_time(&mut self) -> Duration {
        let (began, tree) = (Instant::now(), platform::descendants(self.most_processes()));
        let time = self.time.get_or_insert_default().measure(&tree);
        self.has_forked |= tree.len() > 1;
        self.next_note = next(began, if self.has_forked { NOTE_INTERVAL } else { CHECK_INTERVAL });
        time
    }

    /// The limit that the engine is past now, if there is one.
    pub fn check(&mut self, sandbox: Option<&Confinement>) -> Option<Overrun> {
        let began = Instant::now();
        let overrun = (self.limits != Limits::default()).then(|| self.overrun(sandbox)).flatten();
        (self.last_check, self.next_check) = (began, next(began, CHECK_INTERVAL));
        overrun
    }

    fn most_processes(&self) -> usize {
        self.limits.processes.map_or(usize::MAX, |limit| limit as usize)
    }

    fn overrun(&self, sandbox: Option<&Confinement>) -> Option<Overrun> {
        let Limits { memory, processes, disk } = self.limits;
        let tree = &platform::descendants(self.most_processes());
        let is_past =
            |&limit: &u64| tree.len() as u64 > limit || platform::count_threads(tree) > limit;
        if let Some(limit) = processes.filter(is_past) {
            return Some(Overrun::Processes(limit));
        }
        let [shared, written] =
            sandbox.map_or([0; 2], |sandbox| sandbox.shared_memory_and_disk(tree, self.limits));
        disk.filter(|&limit| written > limit).map(Overrun::Disk).or_else(|| {
            let limit = memory?;
            platform::memory_over(limit, tree, shared).map(|used| Overrun::Memory { used, limit })
        })
    }
}

/// When to measure again, after a measurement that `began` then and has just ended.
fn next(began: Instant, interval: Duration) -> Instant {
    // A keeper that waits for a processor seems slow, and is then needed most.
    began + (began.elapsed() * INTERVAL_PER_CHECK).clamp(interval, 5 * interval)
}
