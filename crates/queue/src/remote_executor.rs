//! The coordinator's executor: it posts jobs in the queue, and reads the workers' reports.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_model::{Error, Event, units::counted};
use agon_process::StopFlag;
use agon_runner::{Executor, Job, Message, Roster, Run, WorkerEvent};
use agon_tournament::{
    GameKey, PlayerId,
    format::{interface::Length, properties_of, tuned_options},
};

use crate::{
    address::QueueAddress,
    database::{CoordinatorQueries, DatabaseError, JobRow, ReportRow},
    origin::{Origin, RunTerms},
    outage::{Outage, RETRY_AFTER},
    start_failures::StartFailure,
    waiting_results::WaitingResults,
    worker_list::WorkerList,
    worker_report::{PlayedGame, WorkerReport, games_of},
};

/// The queue holds up to two jobs for each game that the current workers can play at once, plus
/// this many spare jobs. The spare jobs let a new worker find work immediately.
const SPARE_JOBS: usize = 1024;
/// The usual time between polls for reports. After a round's last report arrives, the coordinator
/// may take this long to notice that the round is over.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// If a poll finds at least this many reports, the next poll follows at once.
const BUSY_REPORT_COUNT: usize = 64;
/// How many times to try to tell the workers that the run is over, while the database is
/// unreachable.
const CLOSE_ATTEMPTS: u32 = 120;

/// An [`Executor`] whose jobs are played by the workers of a queue.
pub struct RemoteExecutor {
    queue: CoordinatorQueries,
    roster: Arc<Roster>,
    terms: RunTerms,
    /// Whether the workers have yet to be given `terms` as they are now.
    are_terms_new: bool,
    outage: Outage,
    /// The jobs that no worker has reported on yet, by number, each with its first game. A report
    /// on any other job is ignored.
    unreported: BTreeMap<i64, (GameKey, JobRow)>,
    /// The number that was given to the newest job.
    last_number: i64,
    /// The jobs up to this number are known to be in the queue.
    last_posted: i64,
    /// The numbers of the jobs to delete from the queue at the next poll.
    to_withdraw: Vec<i64>,
    /// Whether only the jobs that workers are playing are still wanted.
    is_finishing: bool,
    waiting: WaitingResults,
    /// The jobs whose reports were read, and are still in the queue. Those reports are deleted at
    /// the next poll, when the dispatcher has emptied the inbox and so has stored their games.
    handled: Vec<i64>,
    workers: WorkerList,
    start_failures: BTreeMap<PlayerId, StartFailure>,
    next_poll: Instant,
    /// The events that [`Executor::next_event`] has yet to return.
    inbox: VecDeque<WorkerEvent>,
}

impl RemoteExecutor {
    /// Begins a run of the queue, which takes over the valid results of the previous one.
    pub fn open(address: &QueueAddress, run: &Run, stop: &StopFlag) -> Result<Self, Error> {
        let (event, origin) = (run.index().event().clone(), Origin::of(run.index())?);
        let terms = RunTerms { event, origin };
        let event_json = serde_json::json!(terms).to_string();
        let mut queue =
            CoordinatorQueries::lock(address, &terms.event.name, event_json, stop.clone())?;
        if !tuned_options(&terms.event).is_empty() {
            queue.allow_option_values()?;
        }
        let waiting = WaitingResults::of(queue.end_previous_run()?, &terms, run.index());
        queue.begin_run(&waiting.jobs())?;
        let dropped = (waiting.dropped > 0).then(|| {
            let games = counted(waiting.dropped, "game");
            WorkerEvent::Message(Message::Note(format!(
                "Dropped {games} that waited in the queue: the folder or the settings are not \
                 known to be the same, or a replay was ordered since."
            )))
        });
        Ok(Self {
            queue,
            roster: Arc::clone(run.roster()),
            terms,
            are_terms_new: false,
            outage: Outage::default(),
            unreported: BTreeMap::new(),
            last_number: 0,
            last_posted: 0,
            to_withdraw: Vec::new(),
            is_finishing: false,
            waiting,
            handled: Vec::new(),
            workers: WorkerList::default(),
            start_failures: BTreeMap::new(),
            next_poll: Instant::now(),
            inbox: VecDeque::from_iter(dropped),
        })
    }

    /// Tells the workers that the run is over. The error says why they could not be told.
    pub fn close(mut self, is_complete: bool, stop: &StopFlag) -> Result<(), DatabaseError> {
        for _ in 1..CLOSE_ATTEMPTS {
            match self.queue.close(is_complete) {
                Err(DatabaseError::Unreachable(_)) if !stop.is_raised() => {
                    thread::sleep(RETRY_AFTER)
                }
                closed => return closed,
            }
        }
        self.queue.close(is_complete)
    }

    /// Updates the jobs in the queue, and turns the workers' new reports into events in the inbox.
    fn poll(&mut self) -> Result<(), Error> {
        let reports = self.sync_with_queue();
        let notify = &mut |message| self.inbox.push_back(WorkerEvent::Message(message));
        let Some(reports) = self.outage.tolerate(reports, notify)? else {
            // The database may lose jobs during the outage, so post every unreported job again.
            (self.last_posted, self.next_poll) = (0, Instant::now() + RETRY_AFTER);
            self.start_failures.values_mut().for_each(StartFailure::restart_wait);
            return Ok(());
        };
        let interval = match reports.len() {
            BUSY_REPORT_COUNT.. => Duration::ZERO,
            0 if self.unreported.is_empty() => RETRY_AFTER,
            _ => POLL_INTERVAL,
        };
        self.next_poll = Instant::now() + interval;
        reports.into_iter().try_for_each(|report| self.handle(report))?;
        self.leave_out_engines_that_start_nowhere();
        if properties_of(&self.terms.event).length == Length::Open {
            self.withdraw_unplayable_jobs();
        }
        Ok(())
    }

    /// Posts and withdraws jobs, lists the workers if that is due, deletes the reports that are
    /// stored, and returns the new ones.
    fn sync_with_queue(&mut self) -> Result<Vec<ReportRow>, DatabaseError> {
        if self.are_terms_new {
            self.queue.set_event(&serde_json::json!(self.terms).to_string())?;
            self.are_terms_new = false;
        }
        let new = Vec::from_iter(
            self.unreported.range(self.last_posted + 1..).map(|(_, (_, job))| job.clone()),
        );
        if !new.is_empty() {
            self.queue.post(&new)?;
            self.last_posted = self.last_number;
        }
        if !self.to_withdraw.is_empty() {
            self.queue.withdraw(&self.to_withdraw)?;
            self.to_withdraw.clear();
        }
        if self.is_finishing {
            for number in self.queue.withdraw_unleased()? {
                self.unreported.remove(&number);
            }
        }
        let notes = self.workers.refresh(&mut self.queue)?;
        self.inbox.extend(notes.into_iter().map(WorkerEvent::Message));
        if !self.handled.is_empty() {
            self.queue.delete_reports(&self.handled)?;
            self.handled.clear();
        }
        self.queue.collect(&[])
    }

    fn handle(&mut self, ReportRow { job, body }: ReportRow) -> Result<(), Error> {
        self.handled.extend(job);
        let bad_report = |what: String| {
            Error::halted(format!("a worker sent {what}"), "use the same agon on every machine")
        };
        match serde_json::from_str(&body).map_err(|e| bad_report(format!("a bad report ({e})")))? {
            WorkerReport::Games(games) => {
                let Some((first, job)) = job.and_then(|job| self.unreported.remove(&job)) else {
                    return Ok(());
                };
                let asked = games_of(first, &job).into_iter().map(|key| {
                    let builds = key.players.map(|s| self.roster.engine(s).fingerprint.clone());
                    (self.roster.id(key), Some(builds))
                });
                if !asked.eq(games
                    .iter()
                    .map(PlayedGame::record)
                    .map(|g| (g.id.clone(), g.fingerprints.clone())))
                {
                    return Err(bad_report(format!("other games for {}", self.roster.id(first))));
                }
                self.add_to_inbox(games);
            }
            WorkerReport::StartFailed { engine, host, cause, why, log } => {
                let Some(player) = self.roster.player(&engine) else { return Ok(()) };
                let warning = format!("{engine} cannot play on {host}: it {why}");
                self.inbox.push_back(WorkerEvent::Message(Message::Warning(warning)));
                let why = format!("starts on no worker, and on {host} {why}");
                self.start_failures.insert(player, StartFailure::new(cause, why, log));
            }
        }
        Ok(())
    }

    fn add_to_inbox(&mut self, games: Vec<PlayedGame>) {
        self.inbox.extend(games.into_iter().map(PlayedGame::into_event));
    }

    /// Withdraws the jobs that no worker can play, so that other pairs are chosen in their place.
    fn withdraw_unplayable_jobs(&mut self) {
        let is_unplayable = |job: &JobRow| !self.workers.can_play(job.engines.each_ref());
        for (number, (first, job)) in
            self.unreported.extract_if(.., |_, (_, job)| is_unplayable(job))
        {
            self.to_withdraw.push(number);
            self.inbox.push_back(WorkerEvent::Done(Job::Play(games_of(first, &job), None)));
        }
    }

    /// Leaves out each engine that no worker can start, and withdraws its jobs.
    fn leave_out_engines_that_start_nowhere(&mut self) {
        for (&player, failure) in &mut self.start_failures {
            if failure.leave_out_if_due(player, &self.workers.by_id, &self.roster) {
                let its_jobs =
                    self.unreported.extract_if(.., |_, (first, _)| first.players.contains(&player));
                self.to_withdraw.extend(its_jobs.map(|(number, _)| number));
                let (why, log) = (failure.why.clone(), failure.log.clone());
                self.inbox.push_back(WorkerEvent::LeftOut {
                    player,
                    cause: failure.cause,
                    why,
                    log,
                });
            }
        }
    }
}

impl Executor for RemoteExecutor {
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>) {
        let capacity = SPARE_JOBS + 2 * self.workers.slots();
        // The coordinator runs no engines, so it skips the jobs that only test whether one starts.
        let mut pairs = jobs.filter_map(|job| {
            if let Job::Play(games, values) = job { Some((games, values)) } else { None }
        });
        let mut waited = 0;
        while self.unreported.len() < capacity
            && let Some((games, values)) = pairs.next()
        {
            if let Some((job, played)) = self.waiting.take(&games) {
                waited += played.len();
                self.handled.push(job);
                self.add_to_inbox(played);
                continue;
            }
            self.last_number += 1;
            let id = self.roster.id(games[0]);
            let job = JobRow {
                number: self.last_number,
                round: id.round.into(),
                pair: id.pair.into(),
                engines: [id.white, id.black],
                has_return: games.len() > 1,
                option_values: values.map(|values| serde_json::json!(values).to_string()),
            };
            self.unreported.insert(job.number, (games[0], job));
        }
        if waited > 0 {
            let note = format!("Found {} waiting in the queue.", counted(waited, "finished game"));
            self.inbox.push_front(WorkerEvent::Message(Message::Note(note)));
        }
    }

    /// With no worker present, one pair is posted, so that the first to join finds work.
    fn has_free_slot(&self) -> bool {
        self.unreported.len() < self.workers.slots().max(1)
    }

    fn can_play(&self, players: [PlayerId; 2]) -> bool {
        let engines = players.map(|player| self.roster.engine(player));
        self.workers.can_play(engines.each_ref().map(|engine| &engine.name))
    }

    fn may_lack_engines(&self) -> bool {
        true
    }

    fn set_event(&mut self, event: &Event) {
        self.terms.event.clone_from(event);
        self.are_terms_new = true;
    }

    /// Collects the reports that have already arrived, and forgets the jobs that are still
    /// unreported. Those jobs are deleted from the database when the run is closed. No report
    /// is deleted, since the run may be ending because the journal cannot be written.
    fn cancel(&mut self) {
        while !self.unreported.is_empty() && !self.outage.is_ongoing {
            let reports = self.queue.collect(&self.handled);
            let Some(reports) = reports.ok().filter(|all| !all.is_empty()) else { break };
            reports.into_iter().for_each(|report| drop(self.handle(report)));
        }
        self.unreported.clear();
    }

    fn finish(&mut self) {
        self.is_finishing = true;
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
