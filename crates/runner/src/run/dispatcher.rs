//! Hands the unplayed games to an executor, and stores the finished games in the journal.

use std::{mem, time::Duration};

use agon_model::{Error, NoStart};
use agon_process::StopFlag;
use agon_store::{Journal, JournalLine, log_files};
use agon_tournament::{
    EventState, PlayerId,
    format::{
        interface::{FormatState, Length},
        properties_of,
    },
};

use super::{
    executor::{Executor, Job, WorkerEvent},
    notice::{Listener, Message, Notice, RunEnd},
    roster::Roster,
    version_recorder::VersionRecorder,
};
use crate::{plan::Plan, resolved_engine::Origin};

/// The longest wait for the next [`WorkerEvent`]. If none comes, the dispatcher sends
/// [`Notice::Idle`], and syncs the journal if a sync is due.
pub(super) const IDLE_INTERVAL: Duration = Duration::from_millis(100);

/// The only writer of the journal during a run.
pub struct Dispatcher<'a> {
    pub plan: &'a Plan,
    pub roster: &'a Roster,
    pub stop: &'a StopFlag,
    pub journal: &'a mut Journal,
    pub notify: Listener<'a>,
    pub executor: &'a mut dyn Executor,
    /// In a league, what records its new versions.
    pub versions: Option<&'a mut VersionRecorder>,
    /// Whether a league's versions have changed since its tables were last shown.
    pub has_new_versions: bool,
    /// Whether the format's warning has been given.
    pub has_warned: bool,
}

impl Dispatcher<'_> {
    /// Plays until the event is complete, or cannot go on. The journal is synced in either case.
    pub fn run(mut self) -> Result<RunEnd, Error> {
        let played = match properties_of(&self.plan.event).length {
            Length::Open => self.play_open_schedule(),
            _ => self.play_all(),
        };
        let played = played.inspect_err(|_| self.stop.raise());
        let synced = self.journal.sync();
        played.and_then(|end| Ok(synced.map(|()| end)?))
    }

    /// Plays the games that are due, and repeats until none are left. Results can make more games
    /// due, as when they complete a Swiss round.
    fn play_all(&mut self) -> Result<RunEnd, Error> {
        let Self { plan, roster, stop, .. } = *self;
        let mut has_tried_engines = false;
        loop {
            let state = EventState::of(self.journal.index());
            let mut missing = plan.missing(&state).peekable();
            if missing.peek().is_none() {
                let Some(round) = state.round_to_draw() else { return Ok(RunEnd::Complete) };
                self.journal.append(JournalLine::Round(&round))?;
                continue;
            }
            if stop.is_ending() {
                return Ok(RunEnd::Interrupted);
            }
            if let names @ [_, ..] = &roster.left_out()[..] {
                return Ok(RunEnd::Without(names.to_vec()));
            }
            let untried = if has_tried_engines { Vec::new() } else { self.engines_to_try(&state) };
            has_tried_engines = true;

            let format = &mut state.into_format();
            self.warn_once(&**format);
            self.hand_out(untried.into_iter().map(Job::Try), format)?;
            let playable = missing.filter(|pair| !roster.is_either_out(pair[0].players));
            self.hand_out(playable.map(|games| Job::Play(games, None)), format)?;
        }
    }

    /// The engines that get a test start before play begins. If the format's games are independent,
    /// these are the engines with unplayed games. Otherwise they are the whole field. Built-in
    /// engines are skipped.
    fn engines_to_try(&self, state: &EventState) -> Vec<PlayerId> {
        let may_all_play = !properties_of(&self.plan.event).has_independent_games;
        let mut is_due = vec![may_all_play; state.index.player_count()];
        for player in self.plan.missing(state).flat_map(|pair| pair[0].players) {
            is_due[player.index()] = true;
        }
        let is_builtin = |player| matches!(self.roster.engine(player).origin, Origin::Builtin(_));
        let field = state.index.field().into_iter().filter(|&player| self.roster.has(player));
        field.filter(|&player| is_due[player.index()] && !is_builtin(player)).collect()
    }

    /// Feeds `jobs` to the executor and handles its events, until every job is finished or
    /// cancelled. Jobs are cancelled when the run is stopped, or when the format has reached its
    /// verdict. Returns whether the executor had anything to do.
    pub(super) fn hand_out(
        &mut self,
        mut jobs: impl Iterator<Item = Job>,
        format: &mut Box<dyn FormatState>,
    ) -> Result<bool, Error> {
        let (mut first_error, mut was_busy, mut is_finishing) = (Ok(()), false, false);
        loop {
            if self.stop.is_raised() || format.is_decided() {
                self.executor.cancel();
            } else if self.stop.is_ending() {
                self.executor.finish();
                if !mem::replace(&mut is_finishing, true) {
                    let note = "Finishing the running games. Ctrl-C stops at once.";
                    self.notify(Notice::Message(Message::Note(note.into())));
                }
            } else {
                self.executor.take(&mut jobs);
                first_error = self.choose_pairs(&mut **format).inspect_err(|_| self.stop.raise());
            }
            if !self.executor.is_busy() {
                return first_error.map(|()| was_busy);
            }
            was_busy = true;
            let handled =
                self.executor.next_event(IDLE_INTERVAL).and_then(|it| self.handle(it, format));
            // After an error the loop goes on, to store the games that other workers have finished.
            first_error = first_error.and(handled.inspect_err(|_| self.stop.raise()));
        }
    }

    pub(super) fn handle(
        &mut self,
        event: Option<WorkerEvent>,
        format: &mut Box<dyn FormatState>,
    ) -> Result<(), Error> {
        let save_log =
            |name: String, log| log_files::save(self.journal.index().folder(), &name, &log);
        match event {
            Some(WorkerEvent::Game(game, log)) => {
                let log = log.map(|log| save_log(game.id.to_string(), log)).transpose()?;
                self.journal.append(JournalLine::Game(&game))?;
                if let Some(stored) = self.journal.index().games().last() {
                    format.add_game(stored);
                }
                self.notify(Notice::Game { game: &game, log, status: format.status() });
                self.warn_once(&**format);
            }
            Some(WorkerEvent::LeftOut { player, cause, why, log }) => {
                let name = &self.roster.engine(player).name;
                let log = save_log(log_files::no_start_name(name, cause), log.into())?;
                let (index, no_start) = (
                    self.journal.index(),
                    NoStart { engine: name.clone(), cause, why: why.clone() },
                );
                if index.no_start(player) != Some(&no_start) {
                    self.journal.append(JournalLine::NoStart(&no_start))?;
                }
                self.notify(Notice::LeftOut { name, why, log });
            }
            Some(WorkerEvent::Message(message)) => self.notify(Notice::Message(message)),
            Some(WorkerEvent::Done(_)) => {}
            None => {
                self.notify(Notice::Idle);
                self.journal.sync_if_due()?;
            }
        }
        self.record_versions(format)
    }

    fn warn_once(&mut self, format: &dyn FormatState) {
        if !self.has_warned
            && let Some(warning) = format.warning(&self.plan.event)
        {
            self.has_warned = true;
            self.notify(Notice::Message(Message::Warning(warning)));
        }
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        (self.notify)(notice, self.journal.index());
    }
}
