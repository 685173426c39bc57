//! The coordinator's list of the workers that are present.

use std::{
    collections::{BTreeMap, HashSet},
    time::{Duration, Instant},
};

use agon_model::units::counted;
use agon_runner::Message;

use crate::database::{CoordinatorQueries, DatabaseError, WorkerRow};

const REFRESH_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct WorkerList {
    pub by_id: BTreeMap<i64, WorkerRow>,
    /// For each worker, the engines that it cannot play.
    unfit: Vec<HashSet<String>>,
    refreshed: Option<Instant>,
}

impl WorkerList {
    /// Reads the list again if that is due. Returns a note on each worker that has joined or left,
    /// or has got engines that it lacked.
    pub fn refresh(
        &mut self,
        queue: &mut CoordinatorQueries,
    ) -> Result<Vec<Message>, DatabaseError> {
        if self.refreshed.is_some_and(|at| at.elapsed() < REFRESH_INTERVAL) {
            return Ok(Vec::new());
        }
        let (now, mut notes) = (queue.workers()?, Vec::new());
        for (some, others, what) in [(&now, &self.by_id, "joined"), (&self.by_id, &now, "left")] {
            for (_, worker) in some.iter().filter(|(id, _)| !others.contains_key(id)) {
                let (host, games) = (&worker.host, counted(worker.slots, "game"));
                let note = format!("A worker on {host} has {what}, with {games} at a time.");
                notes.push(Message::Note(note));
            }
        }
        for (id, worker) in &now {
            let before = self.by_id.get(id).map_or(0, |before| before.unfit.len());
            if before > worker.unfit.len() {
                let more = counted(before - worker.unfit.len(), "more engine");
                notes
                    .push(Message::Note(format!("The worker on {} can play {more}.", worker.host)));
            }
        }
        self.unfit = now.values().map(|worker| worker.unfit.iter().cloned().collect()).collect();
        (self.by_id, self.refreshed) = (now, Some(Instant::now()));
        Ok(notes)
    }

    /// Whether some worker can play both engines. With no worker present, one that joins may.
    pub fn can_play(&self, engines: [&String; 2]) -> bool {
        let has_both = |unfit: &HashSet<String>| !engines.iter().any(|&it| unfit.contains(it));
        self.unfit.is_empty() || self.unfit.iter().any(has_both)
    }

    /// How many games the workers can play at once.
    pub fn slots(&self) -> usize {
        self.by_id.values().map(|worker| worker.slots.clamp(0, 1024) as usize).sum()
    }
}
