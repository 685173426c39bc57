//! The thread that owns the journal: it hands out jobs, and stores what comes of them.

use std::{thread, time::Duration};

use agon_protocol::{Stop, os};
use agon_record::{Journal, Ledger, Line, Seat, Tally, Trial};

use super::{
    Ending, Notice, Remark, Run,
    crew::{Crew, Job, News},
    queue::Remote,
    roster::Roster,
    threads::Threads,
    worker::Hall,
};
use crate::{Error, Plan, Venue, log, plan::Origin, referee::LiveGame, swiss};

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
        let roster = &Roster::new(plan, journal.ledger());
        let hall = &Hall { plan, roster, host: os::host_name(), stop, watch };
        let mut dispatch = Dispatch { plan, roster, stop, journal, tell, trial: None };
        let Venue::Queue(address) = &plan.venue else {
            return thread::scope(|scope| {
                dispatch.play(&mut Threads::start(scope, hall, workers)?)
            });
        };
        let mut remote = Remote::open(address, &plan.event, roster, stop)?;
        let played = dispatch.play(&mut remote);
        if let Err(why) = remote.close(matches!(played, Ok(Ending::Complete)), stop) {
            let warning = format!("the workers do not know that the run is over: {why}");
            tell(Notice::Remark(Remark::Warning(warning)), journal.ledger());
        }
        played
    }
}

struct Dispatch<'a> {
    plan: &'a Plan,
    roster: &'a Roster<'a>,
    stop: &'a Stop,
    journal: &'a mut Journal,
    tell: &'a mut dyn FnMut(Notice, &Ledger),
    trial: Option<Trial>,
}

impl Dispatch<'_> {
    fn play(&mut self, crew: &mut dyn Crew) -> Result<Ending, Error> {
        let played = self.play_all(crew).inspect_err(|_| self.stop.raise());
        let synced = self.journal.sync();
        played.and_then(|ending| Ok(synced.map(|()| ending)?))
    }

    fn play_all(&mut self, crew: &mut dyn Crew) -> Result<Ending, Error> {
        let Self { plan, roster, stop, .. } = *self;
        let mut has_tried_engines = false;
        loop {
            let tally = Tally::of(self.journal.ledger());
            let mut missing = plan.venue.missing(&tally).peekable();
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
            self.hand_out(crew, untried.into_iter().map(Job::Try))?;

            let playable =
                missing.filter(|games| !games[0].seats.iter().any(|&s| roster.is_out(s)));
            self.hand_out(crew, playable.map(Job::Play))?;
        }
    }

    /// The users' engines that have games to play.
    fn to_try(&self, tally: &Tally) -> Vec<Seat> {
        let mut is_due = vec![!self.plan.event.format.is_open(); tally.ledger.seats()];
        (self.plan.venue.missing(tally))
            .flat_map(|games| games[0].seats)
            .for_each(|seat| is_due[seat.index()] = true);
        let is_builtin = |seat| matches!(self.roster.contestant(seat).origin, Origin::Builtin(_));
        Vec::from_iter(
            tally.ledger.field().into_iter().filter(|&s| is_due[s.index()] && !is_builtin(s)),
        )
    }

    /// Returns when every job is done, or has been given up.
    fn hand_out(
        &mut self,
        crew: &mut dyn Crew,
        mut jobs: impl Iterator<Item = Job>,
    ) -> Result<(), Error> {
        let mut first_error = Ok(());
        loop {
            if self.stop.is_raised() || self.trial.as_ref().is_some_and(Trial::is_decided) {
                crew.recall();
            } else {
                crew.take(&mut jobs);
            }
            if !crew.is_busy() {
                return first_error;
            }
            let handled = crew.news(TICK).and_then(|news| self.take_in(news));
            // The other workers' finished games are still stored while they wind down.
            first_error = first_error.and(handled.inspect_err(|_| self.stop.raise()));
        }
    }

    fn take_in(&mut self, news: Option<News>) -> Result<(), Error> {
        let save =
            |name: String, text: &str| log::save(self.journal.ledger().folder(), &name, text);
        match news {
            Some(News::Game(game, log)) => {
                let log = log.map(|text| save(game.id.to_string(), &text)).transpose()?;
                self.journal.append(Line::Game(&game))?;
                let ledger = self.journal.ledger();
                if let (Some(trial), Some(entry)) = (&mut self.trial, ledger.entries().last()) {
                    trial.add(entry);
                }
                (self.tell)(Notice::Game { game: &game, log, trial: self.trial.as_ref() }, ledger);
            }
            Some(News::LeftOut(seat, why, log)) => {
                let name = &self.roster.contestant(seat).name;
                let log = save(log::start_name(name), &log)?;
                (self.tell)(Notice::LeftOut { name, why, log }, self.journal.ledger());
            }
            Some(News::Remark(remark)) => {
                (self.tell)(Notice::Remark(remark), self.journal.ledger())
            }
            Some(News::Done(_)) => {}
            None => {
                (self.tell)(Notice::Idle, self.journal.ledger());
                self.journal.sync_if_due()?;
            }
        }
        Ok(())
    }
}
