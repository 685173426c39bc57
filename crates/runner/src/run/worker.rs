//! A worker thread, which plays one game at a time. It starts or restarts the engines, and
//! reports a game only if its result is the engines' own doing.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::Arc,
    thread,
    time::Duration,
};

use agon_model::{Error, GameId, NoStartCause, Opening, OptionValues, Problem, SettingsSource};
use agon_process::StopFlag;
use agon_protocol::{Engine, Failure};
use agon_rules::Color;
use agon_tournament::{GameKey, PlayerId};
use crossbeam_channel::{Receiver, Sender};

use super::{
    executor::{Job, WorkerEvent},
    notice::Message,
    roster::Roster,
};
use crate::{
    capacity::Capacity,
    engine_pool::EnginePool,
    engine_start::{FailedStart, start_engine, start_for_game},
    forfeit::forfeit,
    game_log,
    plan::Plan,
    referee::{self, Watcher},
    resolved_engine::{Origin, ResolvedEngine, Unfit},
    shortages::{Blame, Shortages},
};

/// A worker that has had no job for this long shuts its idle engines down, to free their memory.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// How often a game or a start is tried again if its failure may not have been the engine's fault.
const MOST_RETRIES: u32 = 2;
const RETRY_DELAY: Duration = Duration::from_millis(500);

/// What all the workers of a run share.
pub struct WorkerContext<'a> {
    /// The event and its engines.
    pub plan: &'a Plan,
    /// How much of the run fits on this machine.
    pub capacity: &'a Capacity,
    /// The engines, and which of them are left out.
    pub roster: &'a Roster,
    /// The name of this machine, for the games' records.
    pub host: String,
    /// Says when to begin no more games, and when to abandon those in progress.
    pub stop: &'a StopFlag,
    /// Called with each running game before each move.
    pub watch: Watcher<'a>,
}

/// An engine that has started, and its failure if it did not get ready with its game's options.
type Side = (Engine, Option<Failure>);

pub struct Worker<'a> {
    context: &'a WorkerContext<'a>,
    events: Sender<Result<WorkerEvent, Error>>,
    pool: EnginePool,
    shortages: Arc<Shortages>,
}

impl<'a> Worker<'a> {
    pub fn new(
        context: &'a WorkerContext,
        events: Sender<Result<WorkerEvent, Error>>,
        shortages: Arc<Shortages>,
    ) -> Self {
        Self { context, events, pool: EnginePool::new(context.capacity.engines_each), shortages }
    }

    /// Does jobs until the channel closes. The idle engines are paused while the worker waits for a
    /// job.
    pub fn work(mut self, jobs: &Receiver<Job>) {
        while let Ok(job) = jobs.try_recv().or_else(|_| {
            self.pool.pause();
            jobs.recv_timeout(LONGEST_PAUSE).or_else(|_| {
                self.pool.clear();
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
            Job::Try(player) => self.try_out(*player),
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

    /// Starts an engine once as a test. If the engine cannot play this event ([`Failure::Unfit`]),
    /// the whole run is refused. The exception is a submission: it is left out, and the run goes
    /// on.
    fn try_out(&mut self, player: PlayerId) -> Result<(), Error> {
        let resolved = self.context.roster.engine(player);
        self.pool.make_room();
        match start_engine(&resolved, self.context.capacity.default_limits, self.context.stop) {
            Ok(engine) => self.pool.keep(resolved, engine),
            Err(FailedStart { failure: Failure::Unfit(why), .. })
                if resolved.origin != Origin::Submission =>
            {
                return Err(Error::Refused(Problem::plain(format!("{} {why}", resolved.name))));
            }
            Err(failed) => self.note_failed_start(player, failed, true)?,
        }
        Ok(())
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
            self.ready_both(key.players, &options)?
        else {
            return Ok(None);
        };
        let has_memory_limits = [&white, &black].map(|engine| engine.limits().memory.is_some());
        let shortages = Arc::clone(&self.shortages);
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
                Err(failure) => return self.halt_for(failure).map(|()| None),
            };
        // An engine may read its files at any time, so the game counts only if they are unchanged.
        if !(self.has_its_files(key.players[0])? & self.has_its_files(key.players[1])?) {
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
                self.pool.keep(side, engine);
            }
        }
        let was_limited = has_memory_limits[usize::from(game.forfeiter() == Some(&id.black))];
        match watch.blame(game.reason, was_limited) {
            Blame::Machine(why) | Blame::Neighbour(why) if tries <= MOST_RETRIES => {
                Ok(Some((id, why)))
            }
            Blame::Machine(why) => self.halt_for(io::Error::other(why).into()).map(|()| None),
            Blame::Engine | Blame::Neighbour(_) => {
                let _ = self.events.send(Ok(WorkerEvent::Game(Box::new(game), log)));
                Ok(None)
            }
        }
    }

    /// Gets both engines ready for a game with these `options`. Returns `None` if either is left
    /// out, or if the run is stopping.
    fn ready_both(
        &mut self,
        players: [PlayerId; 2],
        options: &[Vec<(String, String)>; 2],
    ) -> Result<Option<[Side; 2]>, Error> {
        if self.context.roster.is_either_out(players) || self.context.stop.is_ending() {
            return Ok(None);
        }
        let idle = players.map(|player| self.pool.take(&self.context.roster.engine(player)));
        let mut sides = idle.map(|engine| engine.map(|engine| (engine, None)));
        self.pool.pause();
        for side in 0..2 {
            if !self.has_its_files(players[side])? {
                return Ok(None);
            }
            // An engine that died or hung between games is restarted, and does not forfeit a game.
            sides[side].take_if(|(engine, _)| engine.new_game_with(&options[side]).is_err());
            if sides[side].is_none() {
                sides.iter_mut().flatten().for_each(|(engine, _)| engine.pause());
                sides[side] = self.start(players[side], &options[side])?;
            }
        }
        let [Some(white), Some(black)] = sides else { return Ok(None) };
        Ok(Some([white, black]))
    }

    /// Starts an engine, and retries until it has started, is left out, or the run is stopping.
    fn start(
        &mut self,
        player: PlayerId,
        options: &[(String, String)],
    ) -> Result<Option<Side>, Error> {
        let WorkerContext { roster, stop, capacity, .. } = self.context;
        self.pool.make_room();
        let mut retries = 0..MOST_RETRIES;
        while !roster.is_out(player) && !stop.is_raised() {
            let resolved = &roster.engine(player);
            // If it fails with the options of one game, it may well play the next.
            let started = match options {
                [] => start_for_game(resolved, capacity.default_limits, stop)
                    .map(|engine| (engine, None)),
                _ => start_engine(resolved, capacity.default_limits, stop).map(|mut engine| {
                    let failure = engine.new_game_with(options).err();
                    (engine, failure)
                }),
            };
            match started {
                Ok(side) => {
                    roster.failed_starts(player).count_success();
                    return Ok(Some(side));
                }
                Err(failed) => self.note_failed_start(player, failed, retries.next().is_some())?,
            }
        }
        Ok(None)
    }

    /// Counts a failed start against the engine, unless the fault is not the engine's. The machine's
    /// fault halts the run, unless the start `may_be_retried`.
    fn note_failed_start(
        &self,
        player: PlayerId,
        FailedStart { failure, log }: FailedStart,
        may_be_retried: bool,
    ) -> Result<(), Error> {
        if let Some(unfit) = self.context.roster.engine(player).unfit.clone() {
            self.count_failure(player, true, unfit);
            return Ok(());
        }
        let (why, is_final) = (failure.to_string(), matches!(failure, Failure::Unfit(_)));
        let blame = match forfeit(Color::White, failure) {
            Ok(_) if is_final => Blame::Engine,
            Ok(end) => self.shortages.watch(false).blame(end.reason, false),
            Err(_) => Blame::Machine(why.clone()),
        };
        match blame {
            _ if self.context.stop.is_raised() => {}
            Blame::Machine(_) | Blame::Neighbour(_) if may_be_retried => thread::sleep(RETRY_DELAY),
            Blame::Machine(why) => self.halt_for(io::Error::other(why).into())?,
            Blame::Engine | Blame::Neighbour(_) => {
                if self.has_its_files(player)? {
                    self.count_failure(player, is_final, Unfit::at_start(why, log));
                }
            }
        }
        Ok(())
    }

    fn count_failure(&self, player: PlayerId, is_final: bool, Unfit { cause, why, log }: Unfit) {
        if self.context.roster.failed_starts(player).count_failure(is_final) {
            let _ = self.events.send(Ok(WorkerEvent::LeftOut { player, cause, why, log }));
        }
    }

    /// Whether the engine's files are as they were when the run began. If they are not, a
    /// submission is left out, and any other engine halts the run.
    fn has_its_files(&self, player: PlayerId) -> Result<bool, Error> {
        let resolved = self.context.roster.engine(player);
        let file = match resolved.files.changed() {
            Ok(None) => return Ok(true),
            Ok(Some(file)) => file.display(),
            Err(_) if resolved.origin == Origin::Submission => Path::new("a file").display(),
            Err(cause) => return self.halt_for(cause.into()).map(|()| false),
        };
        let name = &resolved.name;
        let why = format!("changed during the run: {file} is not what it was");
        let remedy = match self.context.plan.source {
            SettingsSource::EventFile => format!(
                "Put the old file back and run again, or play the new build's games with `agon \
                 run --replay {}`. If the engine writes that file itself, list its other files in \
                 `files`",
                shell_words::quote(name)
            ),
            SettingsSource::Flags => {
                "Put the old file back to go on, or run again to test the new build. If the engine \
                 writes that file itself, list its other files with --files or --base-files"
                    .into()
            }
        };
        if resolved.origin != Origin::Submission {
            return Err(Error::halted(format!("{name} {why}"), remedy));
        }
        let log = format!("{name} {why}. {remedy}.\n");
        self.count_failure(player, true, Unfit { cause: NoStartCause::Changed, why, log });
        Ok(false)
    }

    /// Turns a failure of the machine into an error that halts the run. If the run is already
    /// stopping, the failure is ignored.
    fn halt_for(&self, failure: Failure) -> Result<(), Error> {
        if self.context.stop.is_raised() {
            return Ok(());
        }
        Err(Error::halted(
            format!("this machine cannot run the engines: {failure}"),
            "Free what it lacks, lower --concurrency, or raise the limits that `ulimit -a` shows; \
             the next run then goes on",
        ))
    }
}
