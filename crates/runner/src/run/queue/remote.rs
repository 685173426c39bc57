//! The coordinator's crew: whichever workers have joined the queue.

use std::{
    collections::{BTreeMap, VecDeque},
    thread,
    time::{Duration, Instant},
};

use agon_protocol::Stop;
use agon_queue::{Address, Coordinator, Presence};
use agon_record::{Event, Key, Seat, units::counted};

use super::{Outage, RETRY_AFTER, Report, games_of, hurry};
use crate::{
    Error,
    run::{
        Remark,
        crew::{Crew, Job, News},
        roster::Roster,
    },
};

/// The jobs that wait beyond two for each of the workers' slots, so that newcomers find some.
const SPARE_JOBS: usize = 1024;
/// The pause after a look that found no report. It bounds what a Swiss round waits for the next.
const PAUSE: Duration = Duration::from_millis(20);
const ROLL_CALL_EVERY: Duration = Duration::from_millis(500);
/// The time that other workers get to join, or to come back, before an engine is given up.
const GRACE: Duration = Duration::from_secs(5);
const TRIES_TO_CLOSE: u32 = 120;

pub struct Remote<'a> {
    queue: Coordinator,
    roster: &'a Roster<'a>,
    outage: Outage,
    /// The jobs that have had no report, by number. A report on any other counts for nothing.
    out: BTreeMap<i64, (Key, agon_queue::Job)>,
    numbered: i64,
    /// The jobs up to this number are known to be in the queue.
    posted: i64,
    withdrawn: Vec<i64>,
    workers: BTreeMap<i64, Presence>,
    failures: BTreeMap<Seat, Failure>,
    next_look: Instant,
    next_roll_call: Instant,
    inbox: VecDeque<News>,
}

/// The latest failure of an engine to start on some worker.
struct Failure {
    why: String,
    log: String,
    /// When it was last possible that another worker would do better.
    last_hope: Instant,
}

impl<'a> Remote<'a> {
    pub fn open(
        address: &Address,
        event: &Event,
        roster: &'a Roster,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let terms = serde_json::json!(event).to_string();
        Ok(Self {
            queue: Coordinator::open(address, &event.name, terms, hurry(stop))?,
            roster,
            outage: Outage::default(),
            out: BTreeMap::new(),
            numbered: 0,
            posted: 0,
            withdrawn: Vec::new(),
            workers: BTreeMap::new(),
            failures: BTreeMap::new(),
            next_look: Instant::now(),
            next_roll_call: Instant::now(),
            inbox: VecDeque::new(),
        })
    }

    /// Tells the workers that the run is over. The error says why they could not be told.
    pub fn close(mut self, is_complete: bool, stop: &Stop) -> Result<(), agon_queue::Error> {
        for _ in 1..TRIES_TO_CLOSE {
            match self.queue.close(is_complete) {
                Err(agon_queue::Error::Away(_)) if !stop.is_raised() => thread::sleep(RETRY_AFTER),
                closed => return closed,
            }
        }
        self.queue.close(is_complete)
    }

    /// Brings the queue up to date, and its reports into the inbox.
    fn look(&mut self) -> Result<(), Error> {
        let reports = self.exchange();
        let tell = &mut |remark| self.inbox.push_back(News::Remark(remark));
        let Some(reports) = self.outage.bear(reports, tell)? else {
            // The database may come back without some of what it was given.
            (self.posted, self.next_look) = (0, Instant::now() + RETRY_AFTER);
            self.failures.values_mut().for_each(|failure| failure.last_hope = Instant::now());
            return Ok(());
        };
        self.next_look = Instant::now() + PAUSE * u32::from(reports.len() < 64);
        reports.into_iter().try_for_each(|report| self.take_in(report))?;
        self.leave_out_what_none_can_start();
        Ok(())
    }

    fn exchange(&mut self) -> Result<Vec<agon_queue::Report>, agon_queue::Error> {
        let new =
            Vec::from_iter(self.out.range(self.posted + 1..).map(|(_, (_, job))| job.clone()));
        if !new.is_empty() {
            self.queue.post(&new)?;
            self.posted = self.numbered;
        }
        if !self.withdrawn.is_empty() {
            self.queue.withdraw(&self.withdrawn)?;
            self.withdrawn.clear();
        }
        if Instant::now() >= self.next_roll_call {
            self.call_the_roll()?;
        }
        self.queue.collect()
    }

    fn call_the_roll(&mut self) -> Result<(), agon_queue::Error> {
        let now = self.queue.workers()?;
        for (some, others, what) in [(&now, &self.workers, "joined"), (&self.workers, &now, "left")]
        {
            for (_, Presence { host, slots, .. }) in
                some.iter().filter(|(id, _)| !others.contains_key(id))
            {
                let games = counted(*slots, "game");
                let note = format!("A worker on {host} has {what}, with {games} at a time.");
                self.inbox.push_back(News::Remark(Remark::Note(note)));
            }
        }
        (self.workers, self.next_roll_call) = (now, Instant::now() + ROLL_CALL_EVERY);
        Ok(())
    }

    fn take_in(
        &mut self,
        agon_queue::Report { job, body }: agon_queue::Report,
    ) -> Result<(), Error> {
        let misfit = |what: String| {
            Error::Halted(format!("a worker sent {what}; use the same agon on every machine"))
        };
        match serde_json::from_str(&body).map_err(|e| misfit(format!("a bad report ({e})")))? {
            Report::Games(games) => {
                let Some((first, job)) = job.and_then(|job| self.out.remove(&job)) else {
                    return Ok(());
                };
                let asked = games_of(first, &job).into_iter().map(|key| {
                    let builds = key.seats.map(|s| self.roster.contestant(s).fingerprint.clone());
                    (self.roster.id(key), Some(builds))
                });
                if !asked.eq(games.iter().map(|(g, _)| (g.id.clone(), g.fingerprints.clone()))) {
                    return Err(misfit(format!("other games for {}", self.roster.id(first))));
                }
                self.inbox
                    .extend(games.into_iter().map(|(game, log)| News::Game(game.into(), log)));
            }
            Report::Unfit { engine, host, why, log } => {
                let Some(seat) = self.roster.seat(&engine) else { return Ok(()) };
                let warning = format!("{engine} cannot play on {host}: it {why}");
                self.inbox.push_back(News::Remark(Remark::Warning(warning)));
                let why = format!("starts on no worker, and on {host} {why}");
                self.failures.insert(seat, Failure { why, log, last_hope: Instant::now() });
            }
        }
        Ok(())
    }

    /// An engine is out for as long as every worker that is there has given up on it.
    fn leave_out_what_none_can_start(&mut self) {
        for (&seat, Failure { why, log, last_hope }) in &mut self.failures {
            let name = &self.roster.contestant(seat).name;
            if self.workers.is_empty() || self.workers.values().any(|w| !w.unfit.contains(name)) {
                *last_hope = Instant::now();
                self.roster.readmit(seat);
            } else if last_hope.elapsed() >= GRACE && self.roster.strike(seat, true) {
                let its_jobs = self.out.extract_if(.., |_, (first, _)| first.seats.contains(&seat));
                self.withdrawn.extend(its_jobs.map(|(number, _)| number));
                self.inbox.push_back(News::LeftOut(seat, why.clone(), log.clone()));
            }
        }
    }
}

impl Crew for Remote<'_> {
    fn take(&mut self, jobs: &mut dyn Iterator<Item = Job>) {
        let slots: i64 = self.workers.values().map(|worker| worker.slots.clamp(0, 1024)).sum();
        let room = (SPARE_JOBS + 2 * slots as usize).saturating_sub(self.out.len());
        // No engine runs on the coordinator's machine, so none is tried there.
        let pairs =
            jobs.filter_map(|job| if let Job::Play(games) = job { Some(games) } else { None });
        for games in pairs.take(room) {
            self.numbered += 1;
            let id = self.roster.id(games[0]);
            let job = agon_queue::Job {
                number: self.numbered,
                round: id.round.into(),
                pair: id.pair.into(),
                engines: [id.white, id.black],
                has_return: games.len() > 1,
            };
            self.out.insert(job.number, (games[0], job));
        }
    }

    /// The run is ending, which withdraws every job. What has been reported by now is kept.
    fn recall(&mut self) {
        while !self.out.is_empty() && !self.outage.is_on {
            let Some(reports) = self.queue.collect().ok().filter(|all| !all.is_empty()) else {
                break;
            };
            reports.into_iter().for_each(|report| drop(self.take_in(report)));
        }
        self.out.clear();
    }

    fn is_busy(&self) -> bool {
        !self.out.is_empty() || !self.inbox.is_empty()
    }

    fn news(&mut self, wait: Duration) -> Result<Option<News>, Error> {
        if self.inbox.is_empty() {
            thread::sleep(wait.min(self.next_look.saturating_duration_since(Instant::now())));
            if Instant::now() >= self.next_look {
                self.look()?;
            }
        }
        Ok(self.inbox.pop_front())
    }
}
