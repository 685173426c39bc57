//! What a run shows while it plays: a bar on a terminal, and calm plain lines elsewhere.

use std::time::{Duration, Instant};

use agon_record::{
    Format, Ledger, Tally,
    escape::printable,
    units::{counted, roughly},
};
use agon_report::sprt;
use agon_runner::{Notice, Outlook};
use indicatif::{ProgressBar, ProgressStyle};

use crate::console;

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
    /// The points of each seat, for naming the leaders.
    points: Vec<f64>,
    sprt: Option<String>,
}

impl Progress {
    /// Says what there is to play, and begins to show how it goes.
    pub fn begin(outlook: Outlook, concurrency: usize, ledger: &Ledger, is_quiet: bool) -> Self {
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
            console::note(&format!(
                "{name}: {bound}{games} to play{stored}, {concurrency} at a time: {time}."
            ));
        }
        let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::new(outlook.games) };
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}%\n{wide_msg}") {
            bar.set_style(style);
        }
        let (now, points) = (Instant::now(), vec![0.0; ledger.seats()]);
        let mut progress = Self {
            bar,
            is_quiet,
            began: now,
            shown: now,
            done: 0,
            done_when_shown: 0,
            games: outlook.games,
            points,
            sprt: None,
        };
        tally.games.iter().for_each(|game| progress.score(game));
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
                self.sprt = trial.map(sprt::state);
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
        let line = printable(&self.line(ledger)).into_owned();
        if is_plain {
            console::note(&line);
        } else {
            self.bar.set_length(self.games);
            self.bar.set_position(self.done);
            self.bar.set_message(line);
        }
    }

    fn line(&self, ledger: &Ledger) -> String {
        let Self { done, games, .. } = *self;
        if done == 0 {
            return format!("0/{games} games");
        }
        let rate = done as f64 / self.began.elapsed().as_secs_f64();
        let speed = match rate {
            10.0.. => format!("{rate:.0}/s"),
            0.1.. => format!("{rate:.1}/s"),
            _ => format!("{:.1}/h", rate * 3600.0),
        };
        if let Some(state) = &self.sprt {
            return format!("{}, {speed} | {state}", counted(done, "game"));
        }
        let left =
            roughly(Duration::try_from_secs_f64((games - done) as f64 / rate).unwrap_or_default());
        let mut field = ledger.field();
        field.sort_by(|a, b| self.points[b.index()].total_cmp(&self.points[a.index()]));
        let leaders =
            field.iter().take(3).map(|&s| format!("{} {}", ledger.name(s), self.points[s.index()]));
        format!(
            "{done}/{games} games, {speed}, {left} left | {}",
            leaders.collect::<Vec<_>>().join(", ")
        )
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
