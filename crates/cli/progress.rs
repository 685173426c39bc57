//! What a run shows while it plays: a bar on a terminal, and calm plain lines elsewhere.

use std::{
    io,
    time::{Duration, Instant},
};

use agon_record::{
    Format, Ledger, Seat, Tally, Trial,
    escape::printable,
    units::{counted, roughly},
};
use agon_report::{sprt, terminal::elided};
use agon_runner::{Notice, Outlook, Remark};
use indicatif::{ProgressBar, ProgressStyle};

use crate::console;

const BAR_STEPS: u64 = 1000;
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const PLAIN_LINE_EVERY: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    is_quiet: bool,
    began: Instant,
    shown: Instant,
    done: u64,
    done_when_shown: u64,
    games: u64,
    /// Says that `games` is only a limit, where it is.
    bound: &'static str,
    /// The points of each seat, for naming the leaders.
    points: Vec<f64>,
    sprt: Option<Test>,
}

/// Where an SPRT stands.
struct Test {
    state: String,
    /// How far its LLR has come towards a bound, from 0 to 1.
    share: f64,
}

impl Test {
    fn of(trial: &Trial) -> Self {
        let test = trial.walk().sprt();
        let (llr, settings) = (test.llr(), test.settings());
        Self {
            state: sprt::state(trial),
            share: (llr / settings.lower()).max(llr / settings.upper()),
        }
    }
}

/// Three lines, so that each fits a narrow terminal: the bar, the pace, and who is ahead.
fn bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar:.cyan} {percent:>3}%\n{prefix}\n{wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("█░"))
}

impl Progress {
    /// Says what there is to play, and begins to show how it goes.
    pub fn begin(outlook: Outlook, ledger: &Ledger, is_quiet: bool) -> Self {
        let (event, tally) = (ledger.event(), Tally::of(ledger));
        let bound = match event.format {
            Format::Sprt(_) => "up to ",
            Format::Knockout => "at least ",
            _ => "",
        };
        let time = match outlook.time {
            Some(time) if time < Duration::from_secs(2) => "a few seconds".into(),
            Some(time) => format!("{bound}about {}", roughly(time)),
            None => "as long as the engines take to reach their limits".into(),
        };
        let stored = match tally.games.len() {
            0 => String::new(),
            games => format!(" ({games} played before)"),
        };
        let (name, games) = (&event.name, counted(outlook.games, "game"));
        if !is_quiet {
            let how = match outlook.concurrency {
                Some(concurrency) => format!("{concurrency} at a time: {time}"),
                None => "by whichever workers join with `agon worker`".into(),
            };
            console::note(&format!("{name}: {bound}{games} to play{stored}, {how}."));
        }
        let mut progress = Self {
            bar: if is_quiet { ProgressBar::hidden() } else { bar() },
            is_quiet,
            began: Instant::now(),
            shown: Instant::now(),
            done: 0,
            done_when_shown: 0,
            games: outlook.games,
            bound,
            points: vec![0.0; ledger.seats()],
            sprt: tally.trial().as_ref().map(Test::of),
        };
        tally.games.iter().for_each(|game| progress.score(game));
        progress.redraw(ledger);
        progress
    }

    fn score(&mut self, game: &agon_record::Entry) {
        let [white, black] = game.key.seats;
        self.points[white.index()] += game.result.white_points();
        self.points[black.index()] += 1.0 - game.result.white_points();
    }

    pub fn take(&mut self, notice: Notice, ledger: &Ledger) {
        match notice {
            Notice::Game { game, log, trial } => {
                self.done += 1;
                ledger.entries().last().into_iter().for_each(|entry| self.score(entry));
                self.sprt = trial.map(Test::of);
                if let (Some(loser), Some(log), false) = (game.forfeiter(), log, self.is_quiet) {
                    let (reason, detail) =
                        (game.reason, game.detail.as_deref().unwrap_or_default());
                    let line =
                        format!("forfeit ({reason}): {loser} {detail}; see {}", log.display());
                    self.bar.suspend(|| console::note(&printable(&line)));
                }
            }
            Notice::LeftOut { name, why, log } => {
                let line =
                    format!("{name} is left out of this run: it {why}; see {}", log.display());
                self.bar.suspend(|| console::warn(&printable(&line)));
            }
            Notice::Remark(told) => self.bar.suspend(|| remark(&told, self.is_quiet)),
            Notice::Idle => {}
        }
        self.show(ledger);
    }

    fn show(&mut self, ledger: &Ledger) {
        let is_plain = self.bar.is_hidden();
        let is_due = self.shown.elapsed() >= if is_plain { PLAIN_LINE_EVERY } else { REDRAW_EVERY };
        if self.is_quiet || !is_due || is_plain && self.done == self.done_when_shown {
            return;
        }
        (self.shown, self.done_when_shown) = (Instant::now(), self.done);
        self.games = self.games.max(self.done);
        match is_plain {
            true => console::note(&format!("{} | {}", self.pace(), self.race(ledger, usize::MAX))),
            false => self.redraw(ledger),
        }
    }

    fn redraw(&self, ledger: &Ledger) {
        let played = self.done as f64 / self.games as f64;
        let share = self.sprt.as_ref().map_or(played, |test| test.share.max(played));
        let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0);
        self.bar.set_position((share.min(1.0) * BAR_STEPS as f64) as u64);
        self.bar.set_prefix(self.pace());
        self.bar.set_message(self.race(ledger, width.into()));
    }

    /// The games done, their speed, and the time left.
    fn pace(&self) -> String {
        let Self { done, games, bound, .. } = *self;
        let count = match self.sprt {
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

    /// The SPRT's state, or as many leaders as fit in `width`.
    fn race(&self, ledger: &Ledger, width: usize) -> String {
        if let Some(test) = &self.sprt {
            return test.state.clone();
        }
        let mut points = self.points.clone();
        for seat in ledger.rounds().iter().filter_map(|round| ledger.seat(round.bye.as_ref()?)) {
            points[seat.index()] += 2.0 * f64::from(ledger.event().pairs);
        }
        let mut field = ledger.field();
        field.sort_by(|a, b| points[b.index()].total_cmp(&points[a.index()]));
        field.truncate((width / 19).clamp(1, 3));
        let leader = |&seat: &Seat| {
            let points = points[seat.index()].to_string();
            let room = (width / field.len()).saturating_sub(points.len() + 3);
            format!("{} {points}", elided(&printable(ledger.name(seat)), room))
        };
        field.iter().map(leader).collect::<Vec<_>>().join(", ")
    }
}

/// Shows a remark. Only a warning is shown to one who asked for quiet.
pub fn remark(remark: &Remark, is_quiet: bool) {
    match remark {
        Remark::Warning(text) => console::warn(&printable(text)),
        Remark::Note(text) if !is_quiet => console::note(&printable(text)),
        Remark::Note(_) => {}
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
