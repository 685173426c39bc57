//! The thread that owns the journal: it hands out jobs, and stores what comes of them.

use std::{thread, time::Duration};

use agon_protocol::{Stop, os};
use agon_record::{Journal, Ledger, Line, Seat, Tally, Trial};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::{
    Ending, Notice, Run,
    roster::Roster,
    worker::{Hall, Job, News, Worker},
};
use crate::{Error, plan::Origin, referee::LiveGame, swiss};

/// How often the journal is looked after, and the caller told, while no game ends.
const TICK: Duration = Duration::from_millis(100);

impl Run {
    /// Plays every missing game, or until `stop` is raised.
    ///
    /// `tell` is called on this thread. `watch` is called on the workers', before each move.
    pub fn play(
        &mut self,
        stop: &Stop,
        tell: &mut dyn FnMut(Notice, &Ledger),
        watch: &(dyn Fn(&LiveGame) + Sync),
    ) -> Result<Ending, Error> {
        let workers = self.plan.concurrency.min(self.outlook().games.div_ceil(2).max(1) as usize);
        let Self { plan, journal } = self;
        let folder = journal.ledger().folder().to_owned();
        let roster = Roster::new(plan, journal.ledger());
        let hall = &Hall { plan, roster, folder: &folder, host: os::host_name(), stop, watch };

        let played = thread::scope(|scope| {
            let (jobs, queue) = crossbeam_channel::unbounded();
            let (reporter, news) = crossbeam_channel::unbounded();
            for _ in 0..workers {
                let (worker, queue) = (Worker::new(hall, reporter.clone()), queue.clone());
                thread::Builder::new().spawn_scoped(scope, move || worker.work(&queue)).map_err(
                    |cause| {
                        Error::Halted(format!(
                            "cannot start a thread: {cause}; lower --concurrency"
                        ))
                    },
                )?;
            }
            drop(reporter);
            let mut dispatch = Dispatch {
                hall,
                journal,
                tell,
                jobs,
                queue,
                news,
                ahead: 2 * workers,
                trial: None,
            };
            dispatch.play_all().inspect_err(|_| stop.raise())
        });
        let synced = self.journal.sync();
        played.and_then(|ending| Ok(synced.map(|()| ending)?))
    }
}

struct Dispatch<'a> {
    hall: &'a Hall<'a>,
    journal: &'a mut Journal,
    tell: &'a mut dyn FnMut(Notice, &Ledger),
    jobs: Sender<Job>,
    /// The other end of `jobs`, to take back those that are no longer needed.
    queue: Receiver<Job>,
    news: Receiver<News>,
    /// How many jobs are out at once. With some waiting, no worker idles while the disk syncs.
    ahead: usize,
    trial: Option<Trial>,
}

impl Dispatch<'_> {
    fn play_all(&mut self) -> Result<Ending, Error> {
        let Hall { plan, roster, stop, .. } = self.hall;
        let mut has_tried_engines = false;
        loop {
            let tally = Tally::of(self.journal.ledger());
            let mut missing = tally.missing().peekable();
            if missing.peek().is_none() {
                let Some(round) = swiss::next_round(&tally) else { return Ok(Ending::Complete) };
                drop(tally);
                self.journal.append(Line::Round(&round))?;
                continue;
            }
            if stop.is_raised() {
                return Ok(Ending::Interrupted);
            }
            if let names @ [_, ..] = &roster.left_out()[..] {
                return Ok(Ending::Without(names.to_vec()));
            }
            self.trial = tally.trial();
            let untried = if has_tried_engines { Vec::new() } else { self.to_try(&tally) };
            drop(tally);
            has_tried_engines = true;
            self.hand_out(untried.into_iter().map(Job::Try))?;

            let playable =
                missing.filter(|games| !games[0].seats.iter().any(|&s| roster.is_out(s)));
            self.hand_out(playable.map(|games| {
                let opening = plan.book.opening(&plan.event, games[0]);
                Job::Play(games, opening)
            }))?;
        }
    }

    /// The users' engines that have games to play.
    fn to_try(&self, tally: &Tally) -> Vec<Seat> {
        let mut is_due = vec![!tally.ledger.event().format.is_open(); tally.ledger.seats()];
        tally
            .missing()
            .flat_map(|games| games[0].seats)
            .for_each(|seat| is_due[seat.index()] = true);
        let is_builtin =
            |seat| matches!(self.hall.roster.contestant(seat).origin, Origin::Builtin(_));
        Vec::from_iter(
            tally.ledger.field().into_iter().filter(|&s| is_due[s.index()] && !is_builtin(s)),
        )
    }

    /// Returns when every job is done, or has been given up.
    fn hand_out(&mut self, mut jobs: impl Iterator<Item = Job>) -> Result<(), Error> {
        let (mut out, mut first_error) = (0, Ok(()));
        loop {
            if self.hall.stop.is_raised() || self.trial.as_ref().is_some_and(Trial::is_decided) {
                out -= self.queue.try_iter().count();
            } else {
                for job in jobs.by_ref().take(self.ahead - out) {
                    out += usize::from(self.jobs.send(job).is_ok());
                }
            }
            if out == 0 {
                return first_error;
            }
            let handled = match self.news.recv_timeout(TICK) {
                Ok(news) => {
                    out -= usize::from(matches!(news, News::Done(_)));
                    self.take_in(news)
                }
                Err(RecvTimeoutError::Timeout) => {
                    (self.tell)(Notice::Idle, self.journal.ledger());
                    self.journal.sync_if_due().map_err(Error::from)
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Halted("every worker has ended".into()));
                }
            };
            // The other workers' finished games are still stored while they wind down.
            first_error = first_error.and(handled.inspect_err(|_| self.hall.stop.raise()));
        }
    }

    fn take_in(&mut self, news: News) -> Result<(), Error> {
        match news {
            News::Game(game, log) => {
                self.journal.append(Line::Game(&game))?;
                let ledger = self.journal.ledger();
                if let (Some(trial), Some(entry)) = (&mut self.trial, ledger.entries().last()) {
                    trial.add(entry);
                }
                (self.tell)(Notice::Game { game: &game, log, trial: self.trial.as_ref() }, ledger);
            }
            News::LeftOut(seat, why, log) => {
                let name = &self.hall.roster.contestant(seat).name;
                (self.tell)(Notice::LeftOut { name, why, log }, self.journal.ledger());
            }
            News::Done(done) => done?,
        }
        Ok(())
    }
}
