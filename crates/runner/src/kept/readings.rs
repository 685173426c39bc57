//! Reads a league's entries on threads, since a reading builds any new hand-in.
//!
//! A slow build must not hold up other hand-ins. So when a reading takes long, the next one begins
//! beside it, and passes over whatever the first is still building.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use agon_model::Problem;
use agon_process::StopFlag;

use crate::resolve::{EntrySource, ResolvedEntry};

const SLOW_READING: Duration = Duration::from_secs(2);
const MOST_AT_ONCE: usize = 4;

/// The entries as they were found, and how long that took.
pub type Reading = (Result<Vec<ResolvedEntry>, Problem>, Duration);

/// The readings that are under way, oldest first. Dropping this waits for them.
#[derive(Default)]
pub struct Readings {
    running: Vec<(Instant, JoinHandle<Reading>)>,
    /// When the latest reading that was handed on began.
    latest: Option<Instant>,
}

impl Readings {
    /// Begins a reading, unless a recent one is under way. If no thread can be had, a later call
    /// tries again.
    pub fn begin(&mut self, source: &EntrySource, stop: &StopFlag) {
        let is_slow = self.running.last().is_none_or(|(began, _)| began.elapsed() > SLOW_READING);
        if is_slow && self.running.len() < MOST_AT_ONCE {
            let (source, stop, began) = (source.clone(), stop.clone(), Instant::now());
            let reading =
                thread::Builder::new().spawn(move || (source.read(Some(&stop)), began.elapsed()));
            self.running.extend(reading.ok().map(|reading| (began, reading)));
        }
    }

    /// A reading that has ended, unless a newer one has overtaken it.
    pub fn take_ended(&mut self) -> Option<Reading> {
        let at = self.running.iter().position(|(_, reading)| reading.is_finished())?;
        let (began, reading) = self.running.remove(at);
        let bug = Problem::new("they cannot be read, which is a bug in agon", "report it");
        let reading = reading.join().unwrap_or((Err(bug), began.elapsed()));
        let is_newest = self.latest < Some(began);
        self.latest = self.latest.max(Some(began));
        is_newest.then_some(reading)
    }
}

impl Drop for Readings {
    fn drop(&mut self) {
        self.running.drain(..).for_each(|(_, reading)| _ = reading.join());
    }
}
