//! The coordinator's executor: it posts jobs in the queue, and reads the workers' reports.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_model::{Error, Event, units::counted};
use agon_process::StopFlag;
use agon_runner::{Executor, Job, Message, Roster, WorkerEvent};
use agon_tournament::{GameKey, PlayerId};

use crate::{
    database::{CoordinatorQueries, DatabaseError, JobRow, QueueAddress, ReportRow, WorkerRow},
    outage::{Outage, RETRY_AFTER},
    worker_report::{WorkerReport, games_of},
};

/// Beyond two jobs for each game that the workers play at once, this many wait for new workers.
const SPARE_JOBS: usize = 1024;
/// The pause after a poll that found few reports. A round may wait this long for the next.
const PAUSE: Duration = Duration::from_millis(20);
const LIST_WORKERS_EVERY: Duration = Duration::from_millis(500);
/// How long other workers have to join, or to come back, before an engine is left out.
const GRACE: Duration = Duration::from_secs(5);
const TRIES_TO_CLOSE: u32 = 120;

pub struct RemoteExecutor {
    queue: CoordinatorQueries,
    roster: Arc<Roster>,
    outage: Outage,
    /// The jobs that have had no report, by number. A report on any other job is ignored.
    unreported: BTreeMap<i64, (GameKey, JobRow)>,
    numbered: i64,
    /// The jobs up to this number are known to be in the queue.
    posted: i64,
    withdrawn: Vec<i64>,
    workers: BTreeMap<i64, WorkerRow>,
    failures: BTreeMap<PlayerId, StartFailure>,
    next_poll: Instant,
    next_worker_list: Instant,
    inbox: VecDeque<WorkerEvent>,
}

/// The latest failure of an engine to start on some worker.
struct StartFailure {
    why: String,
    log: String,
    /// The last time at which some worker might still have been able to start it.
    last_in_doubt: Instant,
}

impl RemoteExecutor {
    pub fn open(
        address: &QueueAddress,
        event: &Event,
        roster: Arc<Roster>,
        stop: &StopFlag,
    ) -> Result<Self, Error> {
        let event_json = serde_json::json!(event).to_string();
        Ok(Self {
            queue: CoordinatorQueries::open(address, &event.name, event_json, stop.clone())?,
            roster,
            outage: Outage::default(),
            unreported: BTreeMap::new(),
            numbered: 0,
            posted: 0,
            withdrawn: Vec::new(),
            workers: BTreeMap::new(),
            failures: BTreeMap::new(),
            next_poll: Instant::now(),
            next_worker_list: Instant::now(),
            inbox: VecDeque::new(),
        })
    }

    /// Tells the workers that the run is over. The error says why they could not be told.
    pub fn close(mut self, is_complete: bool, stop: &StopFlag) -> Result<(), DatabaseError> {
        for _ in 1..TRIES_TO_CLOSE {
            match self.queue.close(is_complete) {
                Err(DatabaseError::Unreachable(_)) if !stop.is_raised() => {
                    thread::sleep(RETRY_AFTER)
                }
                closed => return closed,
            }
        }
        self.queue.close(is_complete)
    }

    /// Brings the queue up to date, and its reports into the inbox.
    fn poll(&mut self) -> Result<(), Error> {
        let reports = self.exchange();
        let notify = &mut |message| self.inbox.push_back(WorkerEvent::Message(message));
        let Some(reports) = self.outage.tolerate(reports, notify)? else {
            // The database may have lost some jobs when it comes back, so all are posted again.
            (self.posted, self.next_poll) = (0, Instant::now() + RETRY_AFTER);
            self.failures.values_mut().for_each(|failure| failure.last_in_doubt = Instant::now());
            return Ok(());
        };
        self.next_poll = Instant::now() + PAUSE * u32::from(reports.len() < 64);
        reports.into_iter().try_for_each(|report| self.handle(report))?;
        self.leave_out_what_none_can_start();
        Ok(())
    }

    fn exchange(&mut self) -> Result<Vec<ReportRow>, DatabaseError> {
        let new = Vec::from_iter(
            self.unreported.range(self.posted + 1..).map(|(_, (_, job))| job.clone()),
        );
        if !new.is_empty() {
            self.queue.post(&new)?;
            self.posted = self.numbered;
        }
        if !self.withdrawn.is_empty() {
            self.queue.withdraw(&self.withdrawn)?;
            self.withdrawn.clear();
        }
        if Instant::now() >= self.next_worker_list {
            self.update_workers()?;
        }
        self.queue.collect()
    }

    fn update_workers(&mut self) -> Result<(), DatabaseError> {
        let now = self.queue.workers()?;
        for (some, others, what) in [(&now, &self.workers, "joined"), (&self.workers, &now, "left")]
        {
            for (_, WorkerRow { host, slots, .. }) in
                some.iter().filter(|(id, _)| !others.contains_key(id))
            {
                let games = counted(*slots, "game");
                let note = format!("A worker on {host} has {what}, with {games} at a time.");
                self.inbox.push_back(WorkerEvent::Message(Message::Note(note)));
            }
        }
        (self.workers, self.next_worker_list) = (now, Instant::now() + LIST_WORKERS_EVERY);
        Ok(())
    }

    fn handle(&mut self, ReportRow { job, body }: ReportRow) -> Result<(), Error> {
        let misfit = |what: String| {
            Error::halted(format!("a worker sent {what}"), "use the same agon on every machine")
        };
        match serde_json::from_str(&body).map_err(|e| misfit(format!("a bad report ({e})")))? {
            WorkerReport::Games(games) => {
                let Some((first, job)) = job.and_then(|job| self.unreported.remove(&job)) else {
                    return Ok(());
                };
                let asked = games_of(first, &job).into_iter().map(|key| {
                    let builds = key.players.map(|s| self.roster.engine(s).fingerprint.clone());
                    (self.roster.id(key), Some(builds))
                });
                if !asked.eq(games.iter().map(|(g, _)| (g.id.clone(), g.fingerprints.clone()))) {
                    return Err(misfit(format!("other games for {}", self.roster.id(first))));
                }
                self.inbox.extend(
                    games.into_iter().map(|(game, log)| WorkerEvent::Game(game.into(), log)),
                );
            }
            WorkerReport::Unfit { engine, host, why, log } => {
                let Some(player) = self.roster.player(&engine) else { return Ok(()) };
                let warning = format!("{engine} cannot play on {host}: it {why}");
                self.inbox.push_back(WorkerEvent::Message(Message::Warning(warning)));
                let why = format!("starts on no worker, and on {host} {why}");
                self.failures
                    .insert(player, StartFailure { why, log, last_in_doubt: Instant::now() });
            }
        }
        Ok(())
    }

    /// Leaves an engine out for as long as every present worker has given up on it.
    fn leave_out_what_none_can_start(&mut self) {
        for (&player, StartFailure { why, log, last_in_doubt }) in &mut self.failures {
            let name = &self.roster.engine(player).name;
            if self.workers.is_empty() || self.workers.values().any(|w| !w.unfit.contains(name)) {
                *last_in_doubt = Instant::now();
                self.roster.readmit(player);
            } else if last_in_doubt.elapsed() >= GRACE
                && self.roster.count_failed_start(player, true)
            {
                let its_jobs =
                    self.unreported.extract_if(.., |_, (first, _)| first.players.contains(&player));
                self.withdrawn.extend(its_jobs.map(|(number, _)| number));
                self.inbox.push_back(WorkerEvent::LeftOut {
                    player,
                    why: why.clone(),
                    log: log.clone(),
                });
            }
        }
    }
}

impl Executor for RemoteExecutor {
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>) {
        let slots: i64 = self.workers.values().map(|worker| worker.slots.clamp(0, 1024)).sum();
        let room = (SPARE_JOBS + 2 * slots as usize).saturating_sub(self.unreported.len());
        // No engine runs on the coordinator's machine, so none is tried there.
        let pairs =
            jobs.filter_map(|job| if let Job::Play(games) = job { Some(games) } else { None });
        for games in pairs.take(room) {
            self.numbered += 1;
            let id = self.roster.id(games[0]);
            let job = JobRow {
                number: self.numbered,
                round: id.round.into(),
                pair: id.pair.into(),
                engines: [id.white, id.black],
                has_return: games.len() > 1,
            };
            self.unreported.insert(job.number, (games[0], job));
        }
    }

    /// Keeps the reports that have come by now. The jobs themselves are deleted when the run is
    /// closed.
    fn cancel(&mut self) {
        while !self.unreported.is_empty() && !self.outage.is_on {
            let Some(reports) = self.queue.collect().ok().filter(|all| !all.is_empty()) else {
                break;
            };
            reports.into_iter().for_each(|report| drop(self.handle(report)));
        }
        self.unreported.clear();
    }

    fn is_busy(&self) -> bool {
        !self.unreported.is_empty() || !self.inbox.is_empty()
    }

    fn next_event(&mut self, wait: Duration) -> Result<Option<WorkerEvent>, Error> {
        if self.inbox.is_empty() {
            thread::sleep(wait.min(self.next_poll.saturating_duration_since(Instant::now())));
            if Instant::now() >= self.next_poll {
                self.poll()?;
            }
        }
        Ok(self.inbox.pop_front())
    }
}
