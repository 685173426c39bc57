//! A worker thread, which plays one game at a time. It reports a game only if its result is the
//! engines' own doing.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    thread,
    time::Duration,
};

use agon_model::{Error, GameId, Opening, OptionValues};
use agon_protocol::Failure;
use agon_tournament::GameKey;
use crossbeam_channel::{Receiver, Sender};

use super::{
    engine_supply::EngineSupply,
    executor::{Job, WorkerEvent},
    notice::Message,
    worker_context::WorkerContext,
};
use crate::{
    engine_pool::EnginePool,
    game_log,
    plan::Plan,
    referee,
    resolved_engine::{Origin, ResolvedEngine},
    shortages::{Blame, MOST_RETRIES, RETRY_DELAY, Shortages},
};

/// A worker that has had no job for this long shuts its idle engines down, to free their memory.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Worker<'a> {
    context: &'a WorkerContext<'a>,
    events: Sender<Result<WorkerEvent, Error>>,
    engines: EngineSupply<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(
        context: &'a WorkerContext,
        events: Sender<Result<WorkerEvent, Error>>,
        shortages: Arc<Shortages>,
    ) -> Self {
        let pool = EnginePool::new(context.capacity.engines_each);
        Self {
            context,
            engines: EngineSupply { context, events: events.clone(), shortages, pool },
            events,
        }
    }

    /// Does jobs until the channel closes. The idle engines are paused while the worker waits for a
    /// job.
    pub fn work(mut self, jobs: &Receiver<Job>) {
        while let Ok(job) = jobs.try_recv().or_else(|_| {
            self.engines.pool.pause();
            jobs.recv_timeout(LONGEST_PAUSE).or_else(|_| {
                self.engines.pool.clear();
                jobs.recv()
            })
        }) {
            // The dispatcher waits until every job is reported as ended, so a panic must be
            // reported too.
            let done = panic::catch_unwind(AssertUnwindSafe(|| self.do_job(&job)));
            let done = done.unwrap_or_else(|_| {
                Err(Error::halted(
                    "a worker thread failed, which is a bug in agon",
                    "please report the message above. Every finished game is saved, and the next \
                     run goes on",
                ))
            });
            let _ = self.events.send(done.map(|()| WorkerEvent::Done(job)));
        }
    }

    fn do_job(&mut self, job: &Job) -> Result<(), Error> {
        match job {
            _ if self.context.stop.is_ending() => Ok(()),
            Job::Try(player) => self.engines.try_out(*player),
            Job::Play(games, values) => {
                let Plan { book, event, .. } = self.context.plan;
                let index_of = |key: &GameKey| book.index_of(event, &self.context.roster.id(*key));
                // An opening may take long to make, so the games that share one make it once.
                for games in games.chunk_by(|a, b| index_of(a) == index_of(b)) {
                    let opening = book.get(index_of(&games[0]));
                    games.iter().try_for_each(|&key| self.play(key, &opening, values.as_ref()))?;
                }
                Ok(())
            }
        }
    }

    /// Plays a game, and plays it again if its forfeit may not have been the engine's fault.
    fn play(
        &mut self,
        key: GameKey,
        opening: &Opening,
        values: Option<&OptionValues>,
    ) -> Result<(), Error> {
        for tries in 1.. {
            let Some((id, why)) = self.try_game(key, opening, values, tries)? else { break };
            self.warn(format!("{id} is not scored, and is played again: {why}"));
            thread::sleep(RETRY_DELAY);
        }
        Ok(())
    }

    fn warn(&self, warning: String) {
        let _ = self.events.send(Ok(WorkerEvent::Message(Message::Warning(warning))));
    }

    /// Plays a game for the `tries`th time. If it must be played again, returns its id and why.
    fn try_game(
        &mut self,
        key: GameKey,
        opening: &Opening,
        values: Option<&OptionValues>,
        tries: u32,
    ) -> Result<Option<(GameId, String)>, Error> {
        let WorkerContext { plan, roster, .. } = self.context;
        let sides = key.players.map(|player| roster.engine(player));
        let options = sides.each_ref().map(|side| plan.options_of(&side.name, values));
        let Some([(mut white, white_failure), (mut black, black_failure)]) =
            self.engines.ready_both(key.players, &options)?
        else {
            return Ok(None);
        };
        let has_memory_limits = [&white, &black].map(|engine| engine.limits().memory.is_some());
        let shortages = Arc::clone(&self.engines.shortages);
        let watch = shortages.watch(has_memory_limits.contains(&true));
        let is_ready = [&white_failure, &black_failure].map(Option::is_none);
        let (id, resolved) = (roster.id(key), sides.each_ref().map(|side| &**side));
        let engines =
            [white_failure.map_or(Ok(&mut white), Err), black_failure.map_or(Ok(&mut black), Err)];
        let mut game =
            match referee::play(&plan.event, &id, opening, resolved, engines, self.context.watch) {
                Ok(game) => game,
                Err(Failure::System(cause)) if tries <= MOST_RETRIES => {
                    return Ok(Some((id, format!("this machine could not run it: {cause}"))));
                }
                Err(failure) => return self.context.halt_for(failure).map(|()| None),
            };
        // An engine may read its files at any time, so the game counts only if they are unchanged.
        if !(self.engines.has_its_files(key.players[0])?
            & self.engines.has_its_files(key.players[1])?)
        {
            return Ok(None);
        }
        game.host = Some(self.context.host.clone());

        // A log may be handed to the author at fault, who must not see a rival's output.
        let is_rival = |side: &Arc<ResolvedEngine>| {
            side.origin == Origin::Submission && game.forfeiter() != Some(&side.name)
        };
        let is_private = !plan.logs_all && sides.iter().any(is_rival);
        let log = (plan.logs_all || game.reason.is_forfeit())
            .then(|| game_log::of_game(&game, &options, [&mut white, &mut black], is_private));
        let is_reusable =
            [0, 1].map(|side| is_ready[side] && game.forfeiter() != Some(id.names()[side]));
        // An engine that forfeited is not kept, since its later output cannot be trusted.
        for ((side, engine), is_reusable) in sides.into_iter().zip([white, black]).zip(is_reusable)
        {
            if is_reusable {
                self.engines.pool.keep(side, engine);
            }
        }
        let was_limited = has_memory_limits[usize::from(game.forfeiter() == Some(&id.black))];
        match watch.blame(game.reason, was_limited) {
            Blame::Machine(why) | Blame::Neighbour(why) if tries <= MOST_RETRIES => {
                Ok(Some((id, why)))
            }
            Blame::Machine(why) => {
                self.context.halt_for(io::Error::other(why).into()).map(|()| None)
            }
            Blame::Engine | Blame::Neighbour(_) => {
                let _ = self.events.send(Ok(WorkerEvent::Game(Box::new(game), log)));
                Ok(None)
            }
        }
    }
}
