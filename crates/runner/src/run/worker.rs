//! A thread that plays one game at a time.

use agon_protocol::{Engine, Failure, Stop};
use agon_record::{Key, Seat};
use crossbeam_channel::{Receiver, Sender};

use super::{
    crew::{Job, News},
    roster::Roster,
};
use crate::{
    Error, Opening, Plan, log,
    plan::Origin,
    referee::{self, LiveGame},
    stable::{self, FailedStart, Stable},
};

/// What all the workers of a run share.
pub struct Hall<'a> {
    pub plan: &'a Plan,
    pub roster: &'a Roster<'a>,
    pub host: String,
    pub stop: &'a Stop,
    pub watch: &'a (dyn Fn(&LiveGame) + Sync),
}

pub struct Worker<'a> {
    hall: &'a Hall<'a>,
    news: Sender<Result<News, Error>>,
    stable: Stable,
}

impl<'a> Worker<'a> {
    pub fn new(hall: &'a Hall, news: Sender<Result<News, Error>>) -> Self {
        Self { hall, news, stable: Stable::default() }
    }

    pub fn work(mut self, jobs: &Receiver<Job>) {
        while let Ok(job) = jobs.try_recv().or_else(|_| {
            self.stable.pause();
            jobs.recv()
        }) {
            let done = match &job {
                _ if self.hall.stop.is_raised() => Ok(()),
                Job::Try(seat) => self.try_out(*seat),
                Job::Play(games) => {
                    let Plan { book, event, .. } = self.hall.plan;
                    let opening = book.opening(event, games[0]);
                    games.iter().try_for_each(|&key| self.play(key, &opening))
                }
            };
            let _ = self.news.send(done.map(|()| News::Done(job)));
        }
    }

    fn try_out(&mut self, seat: Seat) -> Result<(), Error> {
        let contestant = self.hall.roster.contestant(seat);
        match stable::greet(contestant, self.hall.stop) {
            Ok(engine) => self.stable.keep(seat, engine),
            Err(FailedStart { failure: Failure::Unfit(why), .. })
                if contestant.origin != Origin::Submission =>
            {
                return Err(Error::Refused(format!("{} {why}", contestant.name)));
            }
            Err(failed) => self.note(seat, failed)?,
        }
        Ok(())
    }

    fn play(&mut self, key: Key, opening: &Opening) -> Result<(), Error> {
        let Hall { plan, roster, .. } = self.hall;
        let Some([mut white, mut black]) = self.ready_both(key.seats)? else { return Ok(()) };
        let (id, contestants) = (roster.id(key), key.seats.map(|seat| roster.contestant(seat)));
        let engines = [&mut white, &mut black];
        let mut game =
            match referee::play(&plan.event, &id, opening, contestants, engines, self.hall.watch) {
                Ok(game) => game,
                Err(failure) => return self.halt_for(failure),
            };
        // An engine may read its files at any time, so the game stands only if they are unchanged.
        key.seats.iter().try_for_each(|&seat| self.check_build(seat))?;
        game.host = Some(self.hall.host.clone());

        let log = (plan.logs_all || game.reason.is_forfeit())
            .then(|| log::of_game(&game, [white.transcript(), black.transcript()]));
        let is_sound = id.names().map(|name| game.forfeiter() != Some(name));
        let _ = self.news.send(Ok(News::Game(Box::new(game), log)));
        // An engine at fault is dropped: nothing that it still says can be trusted.
        for ((seat, engine), is_sound) in key.seats.into_iter().zip([white, black]).zip(is_sound) {
            if is_sound {
                self.stable.keep(seat, engine);
            }
        }
        Ok(())
    }

    /// Both engines, ready for a game; none if one is left out, or the run is stopping.
    fn ready_both(&mut self, seats: [Seat; 2]) -> Result<Option<[Engine; 2]>, Error> {
        if seats.iter().any(|&seat| self.hall.roster.is_out(seat)) {
            return Ok(None);
        }
        let mut engines = seats.map(|seat| self.stable.take(seat));
        self.stable.pause();
        for side in 0..2 {
            self.check_build(seats[side])?;
            // One that died or hung between games is replaced, at no cost to it.
            engines[side].take_if(|engine| engine.new_game().is_err());
            if engines[side].is_none() {
                engines.iter_mut().flatten().for_each(Engine::pause);
                engines[side] = self.start(seats[side])?;
            }
        }
        let [Some(white), Some(black)] = engines else { return Ok(None) };
        Ok(Some([white, black]))
    }

    fn start(&mut self, seat: Seat) -> Result<Option<Engine>, Error> {
        let Hall { roster, stop, .. } = self.hall;
        while !roster.is_out(seat) && !stop.is_raised() {
            match stable::start(roster.contestant(seat), stop) {
                Ok(engine) => {
                    roster.has_started(seat);
                    return Ok(Some(engine));
                }
                Err(failed) => self.note(seat, failed)?,
            }
        }
        Ok(None)
    }

    fn note(&self, seat: Seat, FailedStart { failure, log }: FailedStart) -> Result<(), Error> {
        if matches!(failure, Failure::System(_) | Failure::Interrupted) {
            return self.halt_for(failure);
        }
        self.check_build(seat)?;
        if self.hall.roster.strike(seat, matches!(failure, Failure::Unfit(_))) {
            let _ = self.news.send(Ok(News::LeftOut(seat, failure.to_string(), log)));
        }
        Ok(())
    }

    fn check_build(&self, seat: Seat) -> Result<(), Error> {
        let contestant = self.hall.roster.contestant(seat);
        let name = &contestant.name;
        match contestant.files.changed() {
            Ok(None) => Ok(()),
            Ok(Some(file)) => Err(Error::Halted(format!(
                "{name} changed during the run: {} is not what it was. Put the old file back and \
                 run again, or play the new build's games with --replay {}. If the engine writes \
                 that file itself, list its other files in `files`",
                file.display(),
                shell_words::quote(name)
            ))),
            Err(cause) => self.halt_for(cause.into()),
        }
    }

    fn halt_for(&self, failure: Failure) -> Result<(), Error> {
        if self.hall.stop.is_raised() {
            return Ok(());
        }
        Err(Error::Halted(format!(
            "this machine cannot run the engines: {failure}. Lower --concurrency, or raise the \
             limits that `ulimit -a` shows; the same command then goes on"
        )))
    }
}
