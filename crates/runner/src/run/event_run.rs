//! One run of an event: it opens the journal, and plays the games that the journal lacks.

use std::{path::Path, sync::Arc, thread};

use agon_model::{Error, Event};
use agon_process::{StopFlag, host_name};
use agon_store::{Journal, JournalLine, log_files};
use agon_tournament::{
    EventState, JournalIndex,
    changes::check_change,
    format::{interface::Length, properties_of},
};

use super::{
    dispatcher::Dispatcher,
    estimate::Estimate,
    event_change::{adopt_journal, record_event},
    executor::Executor,
    local_executor::LocalExecutor,
    notice::{Listener, Message, RunEnd},
    replay::{check_replays, new_replays, order_replays},
    roster::Roster,
    version_recorder::{VersionRecorder, current_version},
    worker_context::WorkerContext,
};
use crate::{
    capacity::Capacity, plan::Plan, referee::Watcher, resolved_engine::HandIn,
    sandbox::check_sandboxes,
};

/// An event that is open for playing. It holds the lock on the event's folder.
pub struct Run {
    plan: Arc<Plan>,
    capacity: Arc<Capacity>,
    journal: Journal,
    roster: Arc<Roster>,
    versions: Option<VersionRecorder>,
    messages: Vec<Message>,
}

impl Run {
    /// Opens the event's folder, and records any change to the event's settings in the journal. A
    /// change that conflicts with the stored games is refused. The stored games of the engines
    /// named in `replay` stop counting, and will be played again.
    ///
    /// A league takes in the new builds of its entries here.
    pub fn open(mut plan: Plan, folder: &Path, replay: &[String]) -> Result<Self, Error> {
        check_sandboxes(&plan, Some(folder))?;
        if properties_of(&plan.event).keeps_versions {
            return Self::open_league(plan, folder, replay);
        }
        check_replays(replay, &plan.event)?;
        let mut journal = Journal::open(folder)?;
        adopt_journal(&mut plan, &journal);
        let capacity = fit_to_machine(&mut plan)?;
        record_event(&mut plan, &mut journal, replay)?;
        // The round is drawn now, so that the estimate knows which of its games engines play.
        if plan.event.has_people()
            && let Some(round) = EventState::of(journal.index()).round_to_draw()
        {
            journal.append_all([JournalLine::Round(&round)])?;
        }
        for engine in &plan.engines {
            if let Some(HandIn { log, .. }) = &engine.hand_in {
                log_files::save(folder, &log_files::build_name(&engine.name), &log.clone().into())?;
            }
        }
        let roster = Arc::new(Roster::new(&plan, journal.index()));
        Ok(Self {
            plan: plan.into(),
            capacity,
            journal,
            roster,
            versions: None,
            messages: Vec::new(),
        })
    }

    /// A league's event line has its settings alone, and each version has a line of its own.
    fn open_league(mut plan: Plan, folder: &Path, replay: &[String]) -> Result<Self, Error> {
        let mut journal = Journal::open(folder)?;
        adopt_journal(&mut plan, &journal);
        let capacity = fit_to_machine(&mut plan)?;
        let settings = |event: &Event| Event { engines: Vec::new(), ..event.clone() };
        let event = settings(&plan.event);
        check_change(journal.index(), &event, &[], plan.source).map_err(Error::Refused)?;
        let mut versions = VersionRecorder::open(&plan, journal.index())?;
        if !journal.index().has_event() || settings(journal.index().event()) != event {
            journal.append(JournalLine::Event(&event))?;
        }
        let roster = Roster::default();
        let messages = versions.wait_for_entries(&mut journal, &roster)?;

        plan.event.clone_from(journal.index().event());
        let replay = replay.iter().map(|name| current_version(journal.index(), name).to_owned());
        let replay = Vec::from_iter(replay);
        check_replays(&replay, &plan.event)?;
        order_replays(new_replays(replay, journal.index(), &mut plan), &mut journal)?;
        journal.sync()?;
        Ok(Self {
            plan: plan.into(),
            capacity,
            journal,
            roster: roster.into(),
            versions: Some(versions),
            messages,
        })
    }

    /// What the user should know about the versions that were taken in on opening.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// The plan that is being run.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The index of the event's journal.
    pub fn index(&self) -> &JournalIndex {
        self.journal.index()
    }

    /// The engines of this run.
    pub fn roster(&self) -> &Arc<Roster> {
        &self.roster
    }

    /// Estimates the number of games left to play, and their duration.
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
        let pairs = match properties_of(&self.plan.event).length {
            Length::Open => usize::MAX,
            _ if self.plan.event.has_odd_games => self.estimate().games.max(1) as usize,
            _ => self.estimate().games.div_ceil(2).max(1) as usize,
        };
        let (plan, roster) = (Arc::clone(&self.plan), Arc::clone(&self.roster));
        let capacity = &Arc::clone(&self.capacity);
        let context = &WorkerContext {
            plan: &plan,
            capacity,
            roster: &roster,
            host: host_name(),
            stop,
            watch,
        };
        thread::scope(|scope| {
            let executor = &mut LocalExecutor::start(scope, context, plan.concurrency.min(pairs))?;
            self.play_with(executor, stop, notify)
        })
    }

    /// Like [`Run::play`], with the games played by `executor`.
    pub fn play_with(
        &mut self,
        executor: &mut dyn Executor,
        stop: &StopFlag,
        notify: Listener,
    ) -> Result<RunEnd, Error> {
        let dispatcher = Dispatcher {
            plan: &self.plan,
            roster: &self.roster,
            stop,
            journal: &mut self.journal,
            notify,
            executor,
            versions: self.versions.as_mut(),
            has_new_versions: false,
            has_warned: false,
        };
        dispatcher.run()
    }
}

/// Lowers the plan's concurrency to what this machine can hold.
fn fit_to_machine(plan: &mut Plan) -> Result<Arc<Capacity>, Error> {
    let capacity = Capacity::of(plan, plan.event.has_default_limits)?;
    plan.concurrency = capacity.games;
    plan.warnings.extend_from_slice(&capacity.warnings);
    Ok(capacity.into())
}
