//! A worker's part in one run: it leases jobs for its threads, and sends back their games.

use std::{
    thread,
    time::{Duration, Instant},
};

use agon_protocol::{Stop, os};
use agon_queue::Presence;
use agon_record::{Bracket, Event, Format, GameRecord, Key, Ledger};

use super::{RETRY_AFTER, Report, games_of, serve::Post};
use crate::{
    Error,
    run::{
        Remark,
        crew::{Crew, Job, News},
        roster::Roster,
        threads::Threads,
        worker::Hall,
    },
};

/// How often a stop is looked for.
const TICK: Duration = Duration::from_millis(50);
/// The longest wait before the queue is asked again for jobs, or whether the run goes on.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

/// Works until the run that `post` last found is over, or the worker is stopped.
pub(super) fn work(post: &mut Post, event: &Event) -> Result<(), Error> {
    let plan = post.plan;
    let roster = &Roster::new(plan, &Ledger::unwritten(&plan.event)?);
    // The games end with the run, though the worker stays.
    let stop = &Stop::default();
    let hall = &Hall { plan, roster, host: os::host_name(), stop, watch: &|_| {} };
    thread::scope(|scope| {
        let threads = Threads::start(scope, hall, plan.concurrency)?;
        let (now, held, outbox) = (Instant::now(), Vec::new(), Vec::new());
        let (next_look, next_renewal, pause) = (now, now, Duration::ZERO);
        let mut shift = Shift {
            post,
            event,
            hall,
            threads,
            held,
            outbox,
            next_look,
            next_renewal,
            pause,
            has_dropped: false,
        };
        let worked = shift.work();
        stop.raise();
        // Whatever fails here, the leases run out.
        let _ = shift.send().and_then(|()| shift.post.queue.leave());
        worked
    })
}

/// A leased job, and its games so far.
struct Held {
    number: i64,
    keys: Vec<Key>,
    games: Vec<(GameRecord, Option<String>)>,
}

struct Shift<'a, 'p> {
    post: &'a mut Post<'p>,
    event: &'a Event,
    hall: &'a Hall<'a>,
    threads: Threads,
    held: Vec<Held>,
    outbox: Vec<(Option<i64>, String)>,
    /// Whether a job was given up, and is still to be released.
    has_dropped: bool,
    next_look: Instant,
    next_renewal: Instant,
    /// The last wait for jobs. It grows while the queue has none.
    pause: Duration,
}

impl Shift<'_, '_> {
    fn work(&mut self) -> Result<(), Error> {
        loop {
            let mut wait = TICK.min(self.next_look.saturating_duration_since(Instant::now()));
            // A signal for the whole machine hits engines too, so no game counts after one.
            while let Some(news) = self.threads.news(wait)?.filter(|_| !self.post.stop.is_raised())
            {
                self.take_in(news);
                wait = Duration::ZERO;
            }
            if self.post.stop.is_raised() {
                return Ok(());
            }
            if Instant::now() >= self.next_look {
                let jobs = self.exchange();
                match self.post.outage.bear(jobs, self.post.tell)? {
                    Some(Some(jobs)) => self.begin(jobs)?,
                    Some(None) => return Ok(()),
                    None => self.next_look = Instant::now() + RETRY_AFTER,
                }
            }
        }
    }

    fn take_in(&mut self, news: News) {
        let roster = self.hall.roster;
        match news {
            News::Game(game, log) => {
                let is_its =
                    |job: &&mut Held| job.keys.iter().any(|&key| roster.id(key) == game.id);
                if let Some(job) = self.held.iter_mut().find(is_its) {
                    job.games.push((*game, log));
                }
            }
            News::Done(Job::Play(keys)) => {
                let Some(job) = self.held.extract_if(.., |job| job.keys == keys).next() else {
                    return;
                };
                // Half a pair is dropped: both games must come from one machine.
                if job.games.len() == keys.len() {
                    self.post.games += keys.len();
                    self.enclose(Some(job.number), &Report::Games(job.games));
                } else {
                    self.has_dropped = true;
                }
                self.next_look = Instant::now();
            }
            News::LeftOut(seat, why, log) => {
                let (engine, host) = (roster.contestant(seat).name.clone(), self.hall.host.clone());
                let warning = format!("{engine} is left to other workers: it {why}");
                (self.post.tell)(Remark::Warning(warning));
                self.enclose(None, &Report::Unfit { engine, host, why, log });
                self.next_renewal = Instant::now();
            }
            News::Remark(remark) => (self.post.tell)(remark),
            News::Done(Job::Try(_)) => {}
        }
    }

    fn enclose(&mut self, job: Option<i64>, report: &Report) {
        // These types always make JSON, and the coordinator would refuse an empty text.
        self.outbox.push((job, serde_json::to_string(report).unwrap_or_default()));
    }

    fn send(&mut self) -> Result<(), agon_queue::Error> {
        if !self.outbox.is_empty() {
            self.post.queue.report(&self.outbox)?;
            self.outbox.clear();
        }
        Ok(())
    }

    /// Brings the queue up to date, and returns new jobs; or nothing, if the run is over.
    fn exchange(&mut self) -> Result<Option<Vec<agon_queue::Job>>, agon_queue::Error> {
        self.send()?;
        let Post { plan, queue, lease, .. } = self.post;
        let held = Vec::from_iter(self.held.iter().map(|job| job.number));
        let (slots, unfit) = (plan.concurrency, self.hall.roster.left_out());
        if Instant::now() >= self.next_renewal {
            let (host, unfit) = (self.hall.host.clone(), unfit.clone());
            if !queue.renew(&Presence { host, slots: slots as i64, unfit }, &held)? {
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

    fn begin(&mut self, jobs: Vec<agon_queue::Job>) -> Result<(), Error> {
        let longer = (2 * self.pause).clamp(TICK / 10, LONGEST_SILENCE);
        self.pause = if jobs.is_empty() { longer } else { Duration::ZERO };
        for job in jobs {
            let first = self.first_game(&job).ok_or_else(|| {
                let [white, black] = &job.engines;
                Error::Halted(format!(
                    "the queue asks for pair {} of {white} and {black}, which is not in this \
                     event; start the coordinator again",
                    job.pair
                ))
            })?;
            // After a crash the database may offer a job that is being played here.
            if self.held.iter().all(|held| !held.keys.contains(&first)) {
                let keys = games_of(first, &job);
                self.threads.take(&mut [Job::Play(keys.clone())].into_iter());
                self.held.push(Held { number: job.number, keys, games: Vec::new() });
            }
        }
        self.next_look = match self.held.len() < self.post.plan.concurrency {
            true => self.next_renewal.min(Instant::now() + self.pause),
            false => self.next_renewal,
        };
        Ok(())
    }

    /// A job only chooses among the engines and the openings of this worker's own file.
    fn first_game(&self, job: &agon_queue::Job) -> Option<Key> {
        let [white, black] = job.engines.each_ref().map(|name| self.hall.roster.seat(name));
        let (round, pair) = (job.round.try_into().ok()?, job.pair.try_into().ok()?);
        let rounds = match self.event.format {
            Format::Swiss { rounds } => rounds,
            Format::Knockout => self.event.engines.len().next_power_of_two().ilog2() as u16,
            _ => 0,
        };
        let pairs = 1..=self.event.pairs.saturating_add(Bracket::EXTRA_PAIRS);
        let is_due = white != black && round <= rounds && pairs.contains(&pair);
        is_due.then_some(Key { round, pair, seats: [white?, black?] })
    }
}
