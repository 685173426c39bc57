//! What a run shows while it plays: a bar on a terminal, and an occasional plain line elsewhere.

use std::{
    io::{self, IsTerminal},
    mem,
    path::Path,
    time::{Duration, Instant},
};

use agon_model::{
    escape::printable,
    units::{counted, roughly},
};
use agon_process::FINISH_KEYS;
use agon_report::terminal::elided;
use agon_runner::{Estimate, Message, Notice};
use agon_tournament::{
    EventState, GameSummary, JournalIndex, PlayerId,
    format::{interface::Length, properties_of, view::Status},
};
use indicatif::{ProgressBar, ProgressStyle};

use crate::console;

const BAR_STEPS: u64 = 1000;
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const PLAIN_LINE_EVERY: Duration = Duration::from_secs(10);
/// A run that is longer than this says how it can be stopped.
const LONG_RUN: Duration = Duration::from_secs(60);

pub struct Progress {
    bar: ProgressBar,
    is_quiet: bool,
    began: Instant,
    /// When the progress was last shown.
    shown: Instant,
    /// The number of games that have finished in this run.
    done: u64,
    done_when_shown: u64,
    /// The number of games that this run is expected to play.
    games: u64,
    /// "up to ", "at least " or "about ", or empty if `games` is exact.
    bound: &'static str,
    /// The points of each player, for naming the leaders.
    points: Vec<f64>,
    /// The points from byes, which are not included in `points`.
    bye_points: Vec<(PlayerId, f64)>,
    /// The number of rounds that had been paired when `bye_points` was last computed.
    rounds: usize,
    /// The format's own status, such as the progress of an SPRT. It is shown instead of the
    /// leaders.
    status: Option<Status>,
}

/// Makes the progress display. The bar, the speed and the leaders each get a line, so that they fit
/// a narrow terminal.
fn bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar:.cyan} {percent:>3}%\n{prefix}\n{wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("█░"))
}

/// The words before a number of games that is not exact.
fn bound_of(length: Length) -> &'static str {
    match length {
        Length::Exact => "",
        Length::AtMost => "up to ",
        Length::AtLeast => "at least ",
        Length::Open => "about ",
    }
}

impl Progress {
    /// Prints how many games there are to play, and starts the progress display. `concurrency` is
    /// `None` if a queue's workers play the games.
    pub fn begin(
        estimate: Estimate,
        concurrency: Option<usize>,
        index: &JournalIndex,
        is_quiet: bool,
    ) -> Self {
        let (event, state) = (index.event(), EventState::of(index));
        let status = state.format.status();
        let length = status.as_ref().and_then(|status| status.games_left).map(|(_, length)| length);
        let bound = bound_of(length.unwrap_or(properties_of(event).length));
        let time = match estimate.time {
            Some(time) if time < Duration::from_secs(2) => "a few seconds".into(),
            Some(time) => {
                let premise = if estimate.is_measured { "" } else { " if all time is used" };
                format!("{}about {}{premise}", bound.trim_start_matches("about "), roughly(time))
            }
            None => "as long as the engines take to reach their limits".into(),
        };
        let stored = match state.used_games().count() {
            0 => String::new(),
            games => format!(" ({games} played before)"),
        };
        let (name, games) = (&event.name, counted(estimate.games, "game"));
        if !is_quiet {
            let how = match concurrency {
                Some(concurrency) => format!("{concurrency} at a time: {time}"),
                None => "by whichever workers join with `agon worker`".into(),
            };
            console::note(&format!("{name}: {bound}{games} to play{stored}, {how}."));
            if io::stderr().is_terminal() && estimate.time.is_none_or(|time| time > LONG_RUN) {
                console::note(&format!(
                    "Ctrl-C stops at once. {FINISH_KEYS} stops when the running games have ended."
                ));
            }
        }
        let mut progress = Self {
            bar: if is_quiet { ProgressBar::hidden() } else { bar() },
            is_quiet,
            began: Instant::now(),
            shown: Instant::now(),
            done: 0,
            done_when_shown: 0,
            games: estimate.games,
            bound,
            points: vec![0.0; index.player_count()],
            bye_points: state.format.bye_points(),
            rounds: index.rounds().len(),
            status,
        };
        state.games.iter().for_each(|game| progress.add_points(game));
        progress.redraw(index);
        progress
    }

    fn add_points(&mut self, game: &GameSummary) {
        let [white, black] = game.key.players;
        self.points.resize(self.points.len().max(white.max(black).index() + 1), 0.0);
        self.points[white.index()] += game.result.white_points();
        self.points[black.index()] += 1.0 - game.result.white_points();
    }

    /// Updates the progress with a notice from the run. If the notice has a forfeit or a message,
    /// prints that too.
    pub fn handle(&mut self, notice: Notice, index: &JournalIndex) {
        match notice {
            Notice::Game { game, log, status } => {
                self.done += 1;
                index.games().last().into_iter().for_each(|summary| self.add_points(summary));
                if let Some((left, length)) = status.as_ref().and_then(|status| status.games_left) {
                    (self.games, self.bound) = (self.done + left, bound_of(length));
                }
                self.status = status;
                if let (Some(loser), Some(log), false) = (game.forfeiter(), log, self.is_quiet) {
                    let (reason, detail) =
                        (game.reason, game.detail.as_deref().unwrap_or_default());
                    let line =
                        format!("forfeit ({reason}): {loser} {detail}; see {}", log.display());
                    self.bar.suspend(|| console::note(&printable(&line)));
                }
            }
            Notice::LeftOut { name, why, log } => {
                self.bar.suspend(|| show_left_out(name, &why, &log));
            }
            Notice::Message(message) => self.bar.suspend(|| show_message(&message, self.is_quiet)),
            Notice::Idle | Notice::Waiting | Notice::Resumed(_) => {}
        }
        self.show(index);
    }

    /// Redraws the bar, or prints a plain line if there is no bar. Does nothing if the progress was
    /// shown too recently.
    fn show(&mut self, index: &JournalIndex) {
        let is_plain = self.bar.is_hidden();
        let is_due = self.shown.elapsed() >= if is_plain { PLAIN_LINE_EVERY } else { REDRAW_EVERY };
        if self.is_quiet || !is_due || is_plain && self.done == self.done_when_shown {
            return;
        }
        (self.shown, self.done_when_shown) = (Instant::now(), self.done);
        self.games = self.games.max(self.done);
        if mem::replace(&mut self.rounds, index.rounds().len()) != self.rounds {
            self.bye_points = EventState::of(index).format.bye_points();
        }
        match is_plain {
            true => {
                console::note(&format!("{} | {}", self.pace(), self.leaders(index, usize::MAX)))
            }
            false => self.redraw(index),
        }
    }

    fn redraw(&self, index: &JournalIndex) {
        let played = self.done as f64 / self.games as f64;
        let share = self.status.as_ref().map_or(played, |status| status.share_done.max(played));
        let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0);
        self.bar.set_position((share.min(1.0) * BAR_STEPS as f64) as u64);
        self.bar.set_prefix(self.pace());
        self.bar.set_message(self.leaders(index, width.into()));
    }

    /// The games done, their speed, and the time left.
    fn pace(&self) -> String {
        let Self { done, games, bound, .. } = *self;
        let count = match self.status {
            Some(_) => counted(done, "game"),
            None => format!("{done}/{games} games"),
        };
        if done == 0 {
            return count;
        }
        let rate = done as f64 / self.began.elapsed().as_secs_f64();
        let speed = match rate {
            10.0.. => format!("{rate:.0}/s"),
            0.1.. => format!("{rate:.1}/s"),
            _ => format!("{:.1}/h", rate * 3600.0),
        };
        let left = Duration::try_from_secs_f64((games - done) as f64 / rate).unwrap_or_default();
        format!("{count}, {speed}, {bound}{} left", roughly(left))
    }

    /// The format's status if it has one, or else up to three leaders, as many as fit in `width`.
    fn leaders(&self, index: &JournalIndex, width: usize) -> String {
        if let Some(status) = &self.status {
            return status.line.clone();
        }
        let mut points = self.points.clone();
        points.resize(index.player_count(), 0.0);
        self.bye_points.iter().for_each(|(player, bye)| points[player.index()] += bye);
        let mut field = index.field();
        field.sort_by(|a, b| points[b.index()].total_cmp(&points[a.index()]));
        field.truncate((width / 19).clamp(1, 3));
        let leader = |&player: &PlayerId| {
            let points = points[player.index()].to_string();
            let room = (width / field.len()).saturating_sub(points.len() + 3);
            format!("{} {points}", elided(&printable(index.name(player)), room))
        };
        field.iter().map(leader).collect::<Vec<_>>().join(", ")
    }
}

/// Warns that an engine plays no more in this run.
pub fn show_left_out(name: &str, why: &str, log: &Path) {
    let line = format!("{name} is left out of this run: it {why}; see {}", log.display());
    console::warn(&printable(&line));
}

/// Shows a message. With `is_quiet`, only a warning is shown.
pub fn show_message(message: &Message, is_quiet: bool) {
    match message {
        Message::Warning(text) => console::warn(&printable(text)),
        Message::Note(text) if !is_quiet => console::note(&printable(text)),
        Message::Note(_) => {}
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use agon_model::{Entrant, Event, Format, Round};
    use agon_rules::GameName;

    use super::*;

    #[test]
    fn the_leaders_include_the_bye_that_a_withdrawal_gives() {
        let entrant = |name: &str| Entrant {
            name: name.into(),
            withdrawn: name == "d",
            ..Entrant::default()
        };
        let (format, engines) =
            (Format::Swiss { rounds: 2 }, ["a", "b", "c", "d"].map(entrant).into());
        let event = Event { format, engines, ..Event::new("cup".into(), GameName::AMAZONS) };
        let mut index = JournalIndex::of_event(event).unwrap();
        let pairings = [["a", "b"], ["c", "d"]].map(|names| names.map(String::from)).into();
        index.add_round(Round { round: 1, pairings, bye: None });
        let estimate = Estimate { games: 2, unplayable: 0, time: None, is_measured: false };
        let progress = Progress::begin(estimate, Some(1), &index, true);
        assert_eq!(progress.leaders(&index, 80), "c 2, a 0, b 0");
    }
}
