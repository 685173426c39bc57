//! A worker's part in one run: it leases jobs for its threads, and sends back their games.

use agon_runner::Executor;
use std::{
    thread,
    time::{Duration, Instant},
};

use agon_model::{Error, Event, GameRecord};
use agon_process::{StopFlag, host_name};
use agon_runner::{Job, LocalExecutor, Message, Plan, Roster, WorkerContext, WorkerEvent};
use agon_tournament::{GameKey, JournalIndex, format::rules_of};

use crate::{
    database::{DatabaseError, JobRow, WorkerQueries, WorkerRow},
    outage::{Outage, RETRY_AFTER},
    worker_report::{WorkerReport, games_of},
};

/// How often the stop flag is checked.
const TICK: Duration = Duration::from_millis(50);
/// The longest wait before the queue is asked again for jobs, or whether the run goes on.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

/// Works until the run that `worker` last found is over, or the worker is stopped.
pub fn work_for_run(worker: &mut QueueWorker, event: &Event) -> Result<(), Error> {
    let plan = worker.plan;
    let roster =
        &Roster::new(plan, &JournalIndex::of_event(plan.event.clone()).map_err(Error::Refused)?);
    // The games have a stop flag of their own, since they end with the run while the worker stays.
    let stop = &StopFlag::default();
    let context = &WorkerContext { plan, roster, host: host_name(), stop, watch: &|_, _| {} };
    thread::scope(|scope| {
        let executor = LocalExecutor::start(scope, context, plan.concurrency)?;
        let (now, held, outbox) = (Instant::now(), Vec::new(), Vec::new());
        let (next_poll, next_renewal, pause) = (now, now, Duration::ZERO);
        let mut session = WorkerSession {
            worker,
            event,
            context,
            executor,
            held,
            outbox,
            next_poll,
            next_renewal,
            pause,
            has_dropped: false,
        };
        let worked = session.work();
        stop.raise();
        // An error here does no harm: the leases run out, and the jobs go to others.
        let _ = session.send().and_then(|()| session.worker.queue.leave());
        worked
    })
}

/// A leased job, and its games so far.
struct LeasedJob {
    number: i64,
    keys: Vec<GameKey>,
    games: Vec<(GameRecord, Option<String>)>,
}

struct WorkerSession<'a, 'p> {
    worker: &'a mut QueueWorker<'p>,
    event: &'a Event,
    context: &'a WorkerContext<'a>,
    executor: LocalExecutor,
    held: Vec<LeasedJob>,
    outbox: Vec<(Option<i64>, String)>,
    /// Whether a job was given up, and is still to be released.
    has_dropped: bool,
    next_poll: Instant,
    next_renewal: Instant,
    /// The last wait for jobs. It grows while the queue has none.
    pause: Duration,
}

impl WorkerSession<'_, '_> {
    fn work(&mut self) -> Result<(), Error> {
        loop {
            let mut wait = TICK.min(self.next_poll.saturating_duration_since(Instant::now()));
            // A shutdown signals the engines too, so no game that ends after a stop may count.
            while let Some(event) =
                self.executor.next_event(wait)?.filter(|_| !self.worker.stop.is_raised())
            {
                self.handle(event);
                wait = Duration::ZERO;
            }
            if self.worker.stop.is_raised() {
                return Ok(());
            }
            if Instant::now() >= self.next_poll {
                let jobs = self.exchange();
                match self.worker.outage.tolerate(jobs, self.worker.notify)? {
                    Some(Some(jobs)) => self.begin(jobs)?,
                    Some(None) => return Ok(()),
                    None => self.next_poll = Instant::now() + RETRY_AFTER,
                }
            }
        }
    }

    fn handle(&mut self, event: WorkerEvent) {
        let roster = self.context.roster;
        match event {
            WorkerEvent::Game(game, log) => {
                let is_its =
                    |job: &&mut LeasedJob| job.keys.iter().any(|&key| roster.id(key) == game.id);
                if let Some(job) = self.held.iter_mut().find(is_its) {
                    job.games.push((*game, log));
                }
            }
            WorkerEvent::Done(Job::Play(keys)) => {
                let Some(job) = self.held.extract_if(.., |job| job.keys == keys).next() else {
                    return;
                };
                // Half a pair is dropped: both games must come from one machine.
                if job.games.len() == keys.len() {
                    self.worker.games += keys.len();
                    self.add_to_outbox(Some(job.number), &WorkerReport::Games(job.games));
                } else {
                    self.has_dropped = true;
                }
                self.next_poll = Instant::now();
            }
            WorkerEvent::LeftOut { player, why, log } => {
                let (engine, host) =
                    (roster.engine(player).name.clone(), self.context.host.clone());
                let warning = format!("{engine} is left to other workers: it {why}");
                (self.worker.notify)(Message::Warning(warning));
                self.add_to_outbox(None, &WorkerReport::Unfit { engine, host, why, log });
                self.next_renewal = Instant::now();
            }
            WorkerEvent::Message(message) => (self.worker.notify)(message),
            WorkerEvent::Done(Job::Try(_)) => {}
        }
    }

    fn add_to_outbox(&mut self, job: Option<i64>, report: &WorkerReport) {
        // These types always serialise. If one did not, the coordinator would refuse the empty
        // text.
        self.outbox.push((job, serde_json::to_string(report).unwrap_or_default()));
    }

    fn send(&mut self) -> Result<(), DatabaseError> {
        if !self.outbox.is_empty() {
            self.worker.queue.report(&self.outbox)?;
            self.outbox.clear();
        }
        Ok(())
    }

    /// Sends reports, renews the leases, and returns new jobs. Returns `None` if the run is over.
    fn exchange(&mut self) -> Result<Option<Vec<JobRow>>, DatabaseError> {
        self.send()?;
        let QueueWorker { plan, queue, lease, .. } = self.worker;
        let held = Vec::from_iter(self.held.iter().map(|job| job.number));
        let (slots, unfit) = (plan.concurrency, self.context.roster.left_out());
        if Instant::now() >= self.next_renewal {
            let (host, unfit) = (self.context.host.clone(), unfit.clone());
            if !queue.renew(&WorkerRow { host, slots: slots as i64, unfit }, &held)? {
                return Ok(None);
            }
            self.next_renewal = Instant::now() + LONGEST_SILENCE.min(*lease / 4);
        }
        if self.has_dropped {
            queue.release_all_but(&held)?;
            self.has_dropped = false;
        }
        match slots - held.len() {
            0 => Ok(Some(Vec::new())),
            free => queue.lease(free, &unfit).map(Some),
        }
    }

    fn begin(&mut self, jobs: Vec<JobRow>) -> Result<(), Error> {
        let longer = (2 * self.pause).clamp(TICK / 10, LONGEST_SILENCE);
        self.pause = if jobs.is_empty() { longer } else { Duration::ZERO };
        for job in jobs {
            let first = self.first_game(&job).ok_or_else(|| {
                let [white, black] = &job.engines;
                let cause = format!(
                    "the queue asks for pair {} of {white} and {black}, which is not in this event",
                    job.pair
                );
                Error::halted(cause, "start the coordinator again")
            })?;
            // After a crash the database may offer a job that is being played here.
            if self.held.iter().all(|held| !held.keys.contains(&first)) {
                let keys = games_of(first, &job);
                self.executor.take(&mut [Job::Play(keys.clone())].into_iter());
                self.held.push(LeasedJob { number: job.number, keys, games: Vec::new() });
            }
        }
        self.next_poll = match self.held.len() < self.worker.plan.concurrency {
            true => self.next_renewal.min(Instant::now() + self.pause),
            false => self.next_renewal,
        };
        Ok(())
    }

    /// The first game of `job`, if this event has such a game. So a job can only choose among the
    /// engines and the openings of this worker's own file.
    fn first_game(&self, job: &JobRow) -> Option<GameKey> {
        let [white, black] = job.engines.each_ref().map(|name| self.context.roster.player(name));
        let (round, pair) = (job.round.try_into().ok()?, job.pair.try_into().ok()?);
        let rules = rules_of(self.event);
        let pairs = 1..=self.event.pairs.saturating_add(rules.properties().extra_pairs);
        let is_due =
            white != black && round <= rules.last_round(self.event) && pairs.contains(&pair);
        is_due.then_some(GameKey { round, pair, players: [white?, black?] })
    }
}

/// A worker's state, which lasts from one run of the event to the next.
pub struct QueueWorker<'a> {
    pub plan: &'a Plan,
    pub queue: WorkerQueries,
    pub lease: Duration,
    pub outage: Outage,
    pub stop: &'a StopFlag,
    pub notify: &'a mut dyn FnMut(Message),
    pub games: usize,
}
