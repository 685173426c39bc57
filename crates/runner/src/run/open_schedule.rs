//! Runs an event whose pairs are chosen one by one, each when there is room to play it.

use agon_model::Error;
use agon_store::JournalLine;
use agon_tournament::{EventState, PlayerId, format::interface::FormatState};

use super::{
    dispatcher::{Dispatcher, IDLE_INTERVAL},
    estimate::Estimate,
    executor::Job,
    notice::{Message, Notice, RunEnd},
};

impl Dispatcher<'_> {
    /// Plays until the format wants no more games. If the entries are watched, it then waits for
    /// them to change.
    pub(super) fn play_open_schedule(&mut self) -> Result<RunEnd, Error> {
        let (mut settled_at, mut awaited, mut is_idle) = (None, None, false);
        while !self.stop.is_raised() {
            let state = EventState::of(self.journal.index());
            let estimate = is_idle.then(|| Estimate::of(self.plan, &state));
            let missing = self.plan.missing(&state).filter(|games| self.can_meet(games[0].players));
            let missing = Vec::from_iter(missing.map(Job::Play));
            let format = &mut state.into_format();
            if let Some(estimate) = estimate.filter(|estimate| estimate.games > 0) {
                is_idle = false;
                self.notify(Notice::Resumed(estimate));
            }
            if self.hand_out(missing.into_iter(), format)? {
                continue;
            }

            // The format is not used again, so this only asks what it would choose.
            let (index, roster) = (self.journal.index(), self.roster);
            let wanted = format.next_pair(index, &|pair| !pair.iter().any(|&it| roster.is_out(it)));
            let wanted = wanted.map(|first| first.players.map(|it| index.name(it).to_owned()));
            if wanted.is_none() && !self.plan.is_watched {
                return Ok(self.end_of_open_schedule());
            }
            if let Some([first, second]) = wanted.as_ref().filter(|_| wanted != awaited) {
                let warning = format!("waiting for a worker that has both {first} and {second}");
                self.notify(Notice::Message(Message::Warning(warning)));
            }
            awaited = wanted;
            let length = Some(self.journal.index().read_to.offset);
            if self.plan.is_watched && settled_at != length {
                (settled_at, is_idle) = (length, true);
                self.journal.sync()?;
                self.notify(Notice::Settled);
            }
            self.wait_for_news(format)?;
        }
        Ok(RunEnd::Interrupted)
    }

    /// Waits until the entries or the workers change, or the run is stopped.
    fn wait_for_news(&mut self, format: &mut Box<dyn FormatState>) -> Result<(), Error> {
        let length = self.journal.index().read_to.offset;
        while !self.stop.is_raised() && self.journal.index().read_to.offset == length {
            let event = self.executor.next_event(2 * IDLE_INTERVAL)?;
            let is_news = event.is_some();
            self.handle(event, format)?;
            if is_news {
                break;
            }
        }
        Ok(())
    }

    fn end_of_open_schedule(&self) -> RunEnd {
        let index = self.journal.index();
        let mut names = Vec::from_iter(index.failed_entries().keys().cloned());
        names.extend(self.roster.left_out());
        if names.is_empty() { RunEnd::Complete } else { RunEnd::Without(names) }
    }

    fn can_meet(&self, players: [PlayerId; 2]) -> bool {
        !players.iter().any(|&player| self.roster.is_out(player)) && self.executor.can_play(players)
    }

    /// Has the format choose a pair for each free slot. A choice is stored before it is played.
    pub(super) fn choose_pairs(&mut self, format: &mut dyn FormatState) -> Result<(), Error> {
        while self.executor.has_free_slot()
            && let Some(first) = format.next_pair(self.journal.index(), &|it| self.can_meet(it))
        {
            self.journal.append(JournalLine::Pair(&self.journal.index().id(first)))?;
            self.executor.take(&mut [Job::Play(vec![first, first.reversed()])].into_iter());
        }
        Ok(())
    }

    /// If the entries are watched, takes in their changes and brings `format` up to date.
    pub(super) fn take_in_versions(
        &mut self,
        format: &mut Box<dyn FormatState>,
    ) -> Result<(), Error> {
        let is_watching = self.plan.is_watched && !self.stop.is_raised();
        let Some(versions) = self.versions.as_mut().filter(|_| is_watching) else { return Ok(()) };
        let length = self.journal.index().read_to.offset;
        for message in versions.poll(self.journal, self.roster)? {
            self.notify(Notice::Message(message));
        }
        let index = self.journal.index();
        if index.read_to.offset != length {
            self.executor.set_event(index.event());
            *format = EventState::of(index).into_format();
        }
        Ok(())
    }
}
