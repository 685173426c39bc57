//! One run of an event: it opens the journal, and plays the games that the journal lacks.

use agon_model::keyword::nearest;
use std::{path::Path, sync::Arc, thread};

use agon_model::{Decision, Error, Ruling};
use agon_process::{StopFlag, host_name};
use agon_store::{Journal, JournalLine};
use agon_tournament::{EventState, JournalIndex, changes::check_change};

use super::{
    dispatcher::Dispatcher,
    estimate::Estimate,
    executor::Executor,
    local_executor::LocalExecutor,
    notice::{Listener, RunEnd},
    roster::Roster,
    worker::WorkerContext,
};
use crate::{plan::Plan, referee::Watcher, sandbox::check_sandboxes};

/// An event, with the lock on its folder.
pub struct Run {
    plan: Plan,
    journal: Journal,
    roster: Arc<Roster>,
}

impl Run {
    /// Opens the event's folder, and records any change to the event that its stored games allow.
    /// The games of the engines in `replay` are set aside.
    pub fn open(mut plan: Plan, folder: &Path, replay: &[String]) -> Result<Self, Error> {
        check_sandboxes(&plan, Some(folder))?;
        let names = || plan.engines.iter().map(|engine| engine.name.as_str());
        if let Some(unknown) = replay.iter().find(|name| names().all(|known| known != *name)) {
            let nearest = nearest(unknown, names()).unwrap_or_default();
            let cause = format!("there is no engine `{unknown}` to replay");
            return Err(Error::refused(cause, format!("did you mean `{nearest}`?")));
        }

        let mut journal = Journal::open(folder)?;
        if let Some(torn) = journal.torn() {
            let journal = journal.index().path().display();
            plan.warnings.push(format!(
                "the last line of {journal} was torn; it is now in {}",
                torn.display()
            ));
        }
        // A withdrawn engine keeps its stored build, so that it can come back.
        for entrant in plan.event.engines.iter_mut().filter(|entrant| entrant.withdrawn) {
            entrant.build =
                journal.index().event().entrant(&entrant.name).and_then(|e| e.build.clone());
        }
        let mut replay = replay.to_vec();
        replay.retain(|name| has_games_to_replay(journal.index(), &plan, name));
        check_change(journal.index(), &plan.event, &replay).map_err(Error::Refused)?;

        for name in replay {
            journal.append(JournalLine::Ruling(&Ruling::now(
                Decision::ReplayEngine(name),
                String::new(),
            )))?;
        }
        if *journal.index().event() != plan.event {
            journal.append(JournalLine::Event(&plan.event))?;
        }
        journal.sync()?;
        let roster = Arc::new(Roster::new(&plan, journal.index()));
        Ok(Self { plan, journal, roster })
    }

    /// What is being run.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the journal holds.
    pub fn index(&self) -> &JournalIndex {
        self.journal.index()
    }

    /// The engines of this run.
    pub fn roster(&self) -> &Arc<Roster> {
        &self.roster
    }

    /// How much there is to play.
    pub fn estimate(&self) -> Estimate {
        Estimate::of(&self.plan, &EventState::of(self.index()))
    }

    /// Plays every missing game on this machine, or until `stop` is raised.
    ///
    /// `notify` is called on this thread, and `watch` on the workers' threads.
    pub fn play(
        &mut self,
        stop: &StopFlag,
        notify: Listener,
        watch: Watcher,
    ) -> Result<RunEnd, Error> {
        let pairs = self.estimate().games.div_ceil(2).max(1) as usize;
        let Self { plan, journal, roster } = self;
        let context = &WorkerContext { plan, roster, host: host_name(), stop, watch };
        thread::scope(|scope| {
            let executor = &mut LocalExecutor::start(scope, context, plan.concurrency.min(pairs))?;
            Dispatcher { plan, roster, stop, journal, notify, executor }.run()
        })
    }

    /// Like [`Run::play`], with the games played by `executor`.
    pub fn play_with(
        &mut self,
        executor: &mut dyn Executor,
        stop: &StopFlag,
        notify: Listener,
    ) -> Result<RunEnd, Error> {
        let Self { plan, journal, roster } = self;
        Dispatcher { plan, roster, stop, journal, notify, executor }.run()
    }
}

/// Whether `--replay` should set this engine's games aside. It does not if an interrupted replay is
/// under way, so that the same command finishes that one.
fn has_games_to_replay(index: &JournalIndex, plan: &Plan, name: &str) -> bool {
    let Some(player) = index.player(name) else { return false };
    let [before, now] = [index.event(), &plan.event].map(|event| event.entrant(name));
    let was_set_aside = |ruling: &Ruling| ruling.decision == Decision::ReplayEngine(name.into());
    let is_under_way = before == now
        && index.rulings().iter().any(was_set_aside)
        && plan.missing(&EventState::of(index)).any(|games| games[0].players.contains(&player));
    !is_under_way && index.games().iter().any(|summary| summary.key.players.contains(&player))
}
