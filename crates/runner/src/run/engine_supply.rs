//! Gives a worker engines that are ready to play. It starts and restarts them, and leaves out one
//! that does not start or whose files have changed.

use std::{io, path::Path, sync::Arc, thread};

use agon_model::{Error, NoStartCause, Problem, SettingsSource};
use agon_process::shell;
use agon_protocol::{Engine, Failure};
use agon_rules::Color;
use agon_tournament::PlayerId;
use crossbeam_channel::Sender;

use super::{executor::WorkerEvent, worker_context::WorkerContext};
use crate::{
    engine_pool::EnginePool,
    engine_start::{FailedStart, start_engine, start_for_game},
    forfeit::forfeit,
    resolved_engine::{Origin, Unfit},
    shortages::{Blame, MOST_RETRIES, RETRY_DELAY, Shortages},
};

/// An engine that has started, and its failure if it did not get ready with its game's options.
type Side = (Engine, Option<Failure>);

/// One worker's engines.
pub struct EngineSupply<'a> {
    pub context: &'a WorkerContext<'a>,
    pub events: Sender<Result<WorkerEvent, Error>>,
    pub shortages: Arc<Shortages>,
    pub pool: EnginePool,
}

impl EngineSupply<'_> {
    /// Starts an engine once as a test. If the engine cannot play this event ([`Failure::Unfit`]),
    /// the whole run is refused. The exception is a submission: it is left out, and the run goes
    /// on.
    pub fn try_out(&mut self, player: PlayerId) -> Result<(), Error> {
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

    /// Gets both engines ready for a game with these `options`. Returns `None` if either is left
    /// out, or if the run is stopping.
    pub fn ready_both(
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
            Blame::Machine(why) => self.context.halt_for(io::Error::other(why).into())?,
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
    pub fn has_its_files(&self, player: PlayerId) -> Result<bool, Error> {
        let resolved = self.context.roster.engine(player);
        let file = match resolved.files.changed() {
            Ok(None) => return Ok(true),
            Ok(Some(file)) => file.display(),
            Err(_) if resolved.origin == Origin::Submission => Path::new("a file").display(),
            Err(cause) => return self.context.halt_for(cause.into()).map(|()| false),
        };
        let name = &resolved.name;
        let why = format!("changed during the run: {file} is not what it was");
        let remedy = match self.context.plan.source {
            SettingsSource::EventFile => format!(
                "Put the old file back and run again, or play the new build's games with `agon \
                 run --replay {}`. If the engine writes that file itself, list its other files in \
                 `files`",
                shell::quote(name)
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
}
