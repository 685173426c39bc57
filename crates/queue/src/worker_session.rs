//! A worker's part in one run: it leases jobs for its threads, and sends back their games.

use std::{
    thread,
    time::{Duration, Instant},
};

use agon_model::{Error, Event, OptionValues};
use agon_process::{StopFlag, host_name};
use agon_runner::{
    Capacity, Executor, Job, LocalExecutor, Message, Plan, Roster, WorkerContext, WorkerEvent,
};
use agon_tournament::{
    GameKey, JournalIndex,
    format::{rules_of, tuned_options},
};

use crate::{
    coordinator_watch::CoordinatorWatch,
    database::{DatabaseError, JobRow, WorkerQueries, WorkerRow},
    event_match::matching_event,
    outage::{Outage, RETRY_AFTER},
    own_versions::OwnVersions,
    worker_report::{PlayedGame, WorkerReport, games_of},
};

/// How often the stop flag is checked.
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// The wait after the first poll that finds no job. It doubles with each further empty poll.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The longest time between two polls for jobs, and between two renewals of the leases. Each
/// renewal also tells the worker whether the run is over.
const MAX_POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Plays the jobs of one run, until that run is over or the worker is stopped. The caller must
/// first select the run with `WorkerQueries::find`.
pub fn work_for_run(worker: &mut QueueWorker, event: Event) -> Result<(), Error> {
    let plan = worker.plan;
    let index = |event| JournalIndex::of_event(event).map_err(Error::Refused);
    let capacity = &Capacity::of(plan, event.has_default_limits)?;
    capacity.warnings.iter().for_each(|it| (worker.notify)(Message::Warning(it.clone())));
    let note = format!("{}: playing, {} at a time.", event.name, capacity.games);
    (worker.notify)(Message::Note(note));
    let posted = index(event)?;
    let roster = &match worker.versions {
        Some(_) => Roster::default(),
        None => Roster::new(plan, &index(plan.event.clone())?),
    };
    // The games get a stop flag of their own, since they must be stopped when this run ends, while
    // the worker itself keeps running for the next run.
    let stop = &StopFlag::default();
    let context =
        &WorkerContext { plan, capacity, roster, host: host_name(), stop, watch: &|_, _| {} };
    thread::scope(|scope| {
        let executor = LocalExecutor::start(scope, context, capacity.games)?;
        let (now, held, outbox) = (Instant::now(), Vec::new(), Vec::new());
        let (next_poll, next_renewal, poll_interval) = (now, now, Duration::ZERO);
        let mut session = WorkerSession {
            worker,
            posted,
            is_posted_outdated: false,
            context,
            executor,
            held,
            outbox,
            next_poll,
            next_renewal,
            poll_interval,
            has_jobs_to_release: false,
        };
        let worked = session.work();
        stop.raise();
        // An error here does no harm: the leases expire, and other workers take the jobs.
        let _ = session.send_reports().and_then(|()| session.worker.queue.leave());
        worked
    })
}

/// A job that this worker has leased.
struct LeasedJob {
    number: i64,
    /// The games that the job asks for.
    keys: Vec<GameKey>,
    /// The games that are finished.
    games: Vec<PlayedGame>,
}

/// A worker's state during one run.
struct WorkerSession<'a, 'p> {
    worker: &'a mut QueueWorker<'p>,
    /// The coordinator's event.
    posted: JournalIndex,
    /// Whether a job has named a version that `posted` lacks.
    is_posted_outdated: bool,
    context: &'a WorkerContext<'a>,
    executor: LocalExecutor,
    /// The jobs that are being played here.
    held: Vec<LeasedJob>,
    /// The reports that are still to be sent, as JSON, each with the number of the job that it
    /// finishes, if any.
    outbox: Vec<(Option<i64>, String)>,
    /// Whether a job was abandoned unfinished, and the queue has yet to be told to offer it again.
    has_jobs_to_release: bool,
    next_poll: Instant,
    next_renewal: Instant,
    /// The time between polls while this worker has room for more jobs. It doubles after each poll
    /// that brings no job, and is zero after a poll that brings one.
    poll_interval: Duration,
}

impl WorkerSession<'_, '_> {
    fn work(&mut self) -> Result<(), Error> {
        loop {
            let mut wait =
                STOP_CHECK_INTERVAL.min(self.next_poll.saturating_duration_since(Instant::now()));
            // When the machine shuts down, SIGTERM both raises the stop flag and kills the engines.
            // A killed engine seems to have crashed, so discard every game that arrives after the
            // flag was raised.
            while let Some(event) =
                self.executor.next_event(wait)?.filter(|_| !self.worker.stop.is_raised())
            {
                self.handle(event);
                wait = Duration::ZERO;
            }
            let stop = self.worker.stop;
            if stop.is_raised() || stop.is_ending() && self.held.is_empty() {
                return Ok(());
            }
            if Instant::now() >= self.next_poll {
                self.update_versions()?;
                let jobs = self.sync_with_queue();
                match self.worker.outage.tolerate(jobs, self.worker.notify)? {
                    Some(Some(jobs)) => self.start_jobs(jobs)?,
                    Some(None) => return Ok(()),
                    None => self.next_poll = Instant::now() + RETRY_AFTER,
                }
            }
        }
    }

    /// In a league, finds out before each renewal which versions can be played here.
    fn update_versions(&mut self) -> Result<(), Error> {
        let QueueWorker { plan, versions, queue, outage, notify, .. } = self.worker;
        let Some(versions) = versions.as_mut().filter(|_| Instant::now() >= self.next_renewal)
        else {
            return Ok(());
        };
        if self.is_posted_outdated
            && let Some(Some(json)) = outage.tolerate(queue.event_json(), notify)?
        {
            let event = matching_event(&json, &plan.event)?;
            self.posted.set_event(event, None).map_err(Error::Refused)?;
            self.is_posted_outdated = false;
        }
        versions.poll(notify)?;
        versions.fill(self.context.roster, &self.posted, notify);
        Ok(())
    }

    fn handle(&mut self, event: WorkerEvent) {
        let roster = self.context.roster;
        match event {
            WorkerEvent::Game(game, log) => {
                let has_this_game =
                    |job: &&mut LeasedJob| job.keys.iter().any(|&key| roster.id(key) == game.id);
                if let Some(job) = self.held.iter_mut().find(has_this_game) {
                    job.games.push(PlayedGame::new(*game, log));
                }
            }
            WorkerEvent::Done(Job::Play(keys, _)) => {
                let Some(job) = self.held.extract_if(.., |job| job.keys == keys).next() else {
                    return;
                };
                // Both games of a pair must be played on one machine. So a job is reported only if
                // all its games were played. Otherwise its games are discarded, and it goes back to
                // the queue.
                if job.games.len() == keys.len() {
                    self.worker.games += keys.len();
                    self.add_to_outbox(Some(job.number), &WorkerReport::Games(job.games));
                } else {
                    self.has_jobs_to_release = true;
                }
                self.next_poll = Instant::now();
            }
            WorkerEvent::LeftOut { player, cause, why, log } => {
                let (engine, host) =
                    (roster.engine(player).name.clone(), self.context.host.clone());
                let warning = format!("{engine} is left to other workers: it {why}");
                (self.worker.notify)(Message::Warning(warning));
                self.add_to_outbox(
                    None,
                    &WorkerReport::StartFailed { engine, host, cause, why, log },
                );
                self.next_renewal = Instant::now();
            }
            WorkerEvent::Message(message) => (self.worker.notify)(message),
            WorkerEvent::Done(Job::Try(_)) => {}
        }
    }

    fn add_to_outbox(&mut self, job: Option<i64>, report: &WorkerReport) {
        // Serialising a report cannot fail. If it ever did, an empty text would be sent, which the
        // coordinator refuses.
        self.outbox.push((job, serde_json::to_string(report).unwrap_or_default()));
    }

    fn send_reports(&mut self) -> Result<(), DatabaseError> {
        if !self.outbox.is_empty() {
            self.worker.queue.report(&self.outbox)?;
            self.outbox.clear();
        }
        Ok(())
    }

    /// Sends reports, renews the leases, and returns new jobs. Returns `None` if the run is over.
    fn sync_with_queue(&mut self) -> Result<Option<Vec<JobRow>>, DatabaseError> {
        self.send_reports()?;
        let QueueWorker { plan, versions, queue, lease, coordinator, stop, notify, .. } =
            self.worker;
        let held = Vec::from_iter(self.held.iter().map(|job| job.number));
        let (slots, mut unfit) = (self.context.capacity.games, self.context.roster.left_out());
        unfit.extend(versions.iter().flat_map(|own| own.missing.iter().cloned()));
        if Instant::now() >= self.next_renewal {
            let (host, unfit) = (self.context.host.clone(), unfit.clone());
            if !queue.renew(&WorkerRow { host, slots: slots as i64, unfit }, &held)? {
                return Ok(None);
            }
            let is_connected = queue.has_coordinator(&plan.event.name)?;
            if let Some(message) = coordinator.observe(is_connected, Instant::now()) {
                notify(message);
            }
            self.next_renewal = Instant::now() + MAX_POLL_INTERVAL.min(*lease / 4);
        }
        if self.has_jobs_to_release {
            queue.release_all_but(&held)?;
            self.has_jobs_to_release = false;
        }
        match slots - held.len() {
            free @ 1.. if !stop.is_ending() => queue.lease(free, &unfit).map(Some),
            _ => Ok(Some(Vec::new())),
        }
    }

    /// Hands newly leased jobs to the local threads, and sets the time of the next poll.
    fn start_jobs(&mut self, jobs: Vec<JobRow>) -> Result<(), Error> {
        let longer = (2 * self.poll_interval).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL);
        self.poll_interval = if jobs.is_empty() { longer } else { Duration::ZERO };
        for job in jobs {
            let is_unknown = |name: &String| self.context.roster.player(name).is_none();
            if self.worker.versions.is_some() && job.engines.iter().any(is_unknown) {
                // The league has a new version. The job goes back until more is known.
                (self.is_posted_outdated, self.has_jobs_to_release) = (true, true);
                self.next_renewal = Instant::now() + STOP_CHECK_INTERVAL;
                self.poll_interval = STOP_CHECK_INTERVAL;
                continue;
            }
            let asked = self.first_game(&job).zip(self.option_values(&job));
            let (first, values) = asked.ok_or_else(|| {
                let [white, black] = &job.engines;
                let cause = format!(
                    "the queue asks for pair {} of {white} and {black}, which is not in this event",
                    job.pair
                );
                Error::halted(cause, "start the coordinator again")
            })?;
            // After the database has crashed, it may offer a job that is already being played here.
            if self.held.iter().all(|held| !held.keys.contains(&first)) {
                let keys = games_of(first, &job);
                self.executor.take(&mut [Job::Play(keys.clone(), values)].into_iter());
                self.held.push(LeasedJob { number: job.number, keys, games: Vec::new() });
            }
        }
        self.next_poll = match self.held.len() < self.context.capacity.games {
            true => self.next_renewal.min(Instant::now() + self.poll_interval),
            false => self.next_renewal,
        };
        Ok(())
    }

    /// The first game of `job`, or `None` if the event has no such game. This ensures that the
    /// worker uses only engines and openings from its own event file.
    fn first_game(&self, job: &JobRow) -> Option<GameKey> {
        let [white, black] = job.engines.each_ref().map(|name| self.context.roster.player(name));
        let (round, pair) = (job.round.try_into().ok()?, job.pair.try_into().ok()?);
        let (event, rules) = (self.posted.event(), rules_of(self.posted.event()));
        let pairs = 1..=rules.last_pair(event);
        let is_in_event =
            white != black && round <= rules.last_round(event) && pairs.contains(&pair);
        is_in_event.then_some(GameKey { round, pair, players: [white?, black?] })
    }

    /// The values that `job` gives the tuned options, or `None` unless it gives just those options
    /// that the worker's own event file declares, each within its range.
    fn option_values(&self, job: &JobRow) -> Option<Option<OptionValues>> {
        let options = tuned_options(&self.worker.plan.event);
        let Some(json) = &job.option_values else { return options.is_empty().then_some(None) };
        let values: OptionValues = serde_json::from_str(json).ok()?;
        let fits = |side: &Vec<f64>| {
            side.len() == options.len()
                && options.iter().zip(side).all(|(it, &value)| it.takes(value))
        };
        values.iter().all(fits).then_some(Some(values))
    }
}

/// A worker's state, which lasts from one run of the event to the next.
pub struct QueueWorker<'a> {
    pub plan: &'a Plan,
    /// In a league, the versions on this machine.
    pub versions: Option<OwnVersions>,
    pub queue: WorkerQueries,
    pub lease: Duration,
    pub outage: Outage,
    pub coordinator: CoordinatorWatch,
    pub stop: &'a StopFlag,
    pub notify: &'a mut dyn FnMut(Message),
    /// How many games the worker has played, in all runs.
    pub games: usize,
}
