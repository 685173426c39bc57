//! The flags and the steps that all the commands which play an event share. The steps are to open
//! the event's folder, play the games, write the tables and choose the exit code.

use std::path::{Path, PathBuf};

use agon_model::{Event, SettingsSource};
use agon_process::{finish_on_quit, prepare_to_run, shell};
use agon_report::users_files::check_folder;
use agon_runner::{Listener, Message, Notice, Plan, Run, RunEnd};
use agon_store::{cache_index, read_index, set_aside};
use agon_tournament::{EventState, JournalIndex, format::properties_of};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, report},
    final_tables::{self, Printer},
    flags::concurrency_parser,
    live_view::LiveView,
    next_step::next_step,
    organised_event::EventArguments,
    outcome_flags::OutcomeFlags,
    page_address::PageAddress,
    progress::{Progress, show_left_out, show_message},
    queue::Queue,
    results_folder::{RESULTS, event_folder},
};

/// The flags of every command that plays an event.
#[derive(clap::Args)]
pub struct RunOptions {
    /// The event's folder [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The games to play at once [default: the event's, or the cores less one]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = concurrency_parser())]
    concurrency: Option<usize>,
    /// Moves the event's old folder aside, and starts anew
    #[arg(long)]
    fresh: bool,
    /// Shows no progress
    #[arg(long, short)]
    quiet: bool,
    /// Serves a live page of the event while it plays
    #[arg(long)]
    serve: bool,
    #[command(flatten)]
    address: PageAddress,
}

impl RunOptions {
    /// The folder for the results of the event called `name`.
    pub fn folder_of(&self, name: &str) -> PathBuf {
        event_folder(name, self.out.as_deref())
    }

    /// The folder for the results of `plan`, which may be those of a shard.
    fn folder(&self, plan: &Plan) -> PathBuf {
        let folder = self.folder_of(&plan.event.name);
        plan.shard.filter(|_| self.out.is_none()).map_or(folder.clone(), |it| it.folder(&folder))
    }

    /// Shows a step of progress, unless the run is to be quiet.
    pub fn note(&self, text: &str) {
        show_message(&Message::Note(text.into()), self.quiet);
    }

    /// Whether the event's old folder is to be moved aside.
    pub fn is_fresh(&self) -> bool {
        self.fresh
    }

    /// Whether the event's folder is one of those that the rating list is made from.
    fn is_in_results(&self, plan: &Plan) -> bool {
        self.out.is_none() && plan.shard.is_none()
    }

    /// Applies the flags to `plan`, and opens the event's folder. With `--fresh`, the old folder is
    /// moved aside first.
    pub fn open(&self, mut plan: Plan, replay: &[String]) -> Result<Run> {
        plan.concurrency = self.concurrency.unwrap_or(plan.concurrency);
        let folder = self.folder(&plan);
        if self.fresh
            && let Some(aside) = set_aside(&folder)?
        {
            console::note(&format!("The old results are now in {}.", aside.display()));
            let old = self.is_in_results(&plan).then(|| read_index(&aside).ok()).flatten();
            if let Some(game) = old.as_ref().and_then(final_tables::rating_list_of) {
                final_tables::update_rating_list(Path::new(RESULTS), game)?;
            }
        }
        if self.out.is_some() {
            check_folder(&folder, properties_of(&plan.event).files)?;
        }
        let run = Run::open(plan, &folder, replay)?;
        run.plan().warnings.iter().for_each(|warning| console::warn(warning));
        run.messages().iter().for_each(|message| show_message(message, self.quiet));
        Ok(run)
    }

    /// Plays the missing games while showing progress, and then writes and prints the tables.
    /// `event_file` is used only in an error message.
    pub fn play(
        &self,
        run: Run,
        queue: Option<&Queue>,
        event_file: &Path,
        outcome: &OutcomeFlags,
    ) -> Exit {
        self.play_with_printer(run, queue, event_file, outcome, &|tables| outcome.print(tables))
    }

    /// Like [`RunOptions::play`], but has `print` show the tables.
    pub fn play_with_printer(
        &self,
        run: Run,
        queue: Option<&Queue>,
        event_file: &Path,
        outcome: &OutcomeFlags,
        print: Printer,
    ) -> Exit {
        let exit = self.play_and_print(run, queue, event_file, outcome, print);
        let exit = exit.unwrap_or_else(|error| report(&error));
        if self.fresh && ![Exit::Done, Exit::NotMet].contains(&exit) {
            console::note("To go on, leave out --fresh, which would start the event again.");
        }
        exit
    }

    fn play_and_print(
        &self,
        mut run: Run,
        queue: Option<&Queue>,
        event_file: &Path,
        outcome: &OutcomeFlags,
        print: Printer,
    ) -> Result<Exit> {
        outcome.check(run.index())?;
        let stop = prepare_to_run()?;
        finish_on_quit(&stop)?;
        let mut forfeit_limit = outcome.forfeit_limit(run.index(), &stop);
        let estimate = run.estimate();
        let is_served = self.serve || self.address.is_given();
        let live_view = LiveView::open(&run, is_served.then_some(&self.address))?;
        let (source, is_in_results) = (run.plan().source, self.is_in_results(run.plan()));
        let concurrency = queue.is_none().then_some(run.plan().concurrency);
        let begin = |estimate, index: &_| Progress::begin(estimate, concurrency, index, self.quiet);
        let mut progress =
            (estimate.games > 0 && !stop.is_ending()).then(|| begin(estimate, run.index()));
        if estimate.games == 0 && !run.index().event().has_people() {
            let event = run.index().event();
            let state = match properties_of(event).keeps_versions {
                _ if estimate.unplayable > 0 => "no game can be played now",
                true => "there are no games to play now",
                false => "nothing is left to play. To start anew, use --fresh",
            };
            console::note(&format!("{}: {state}.", event.name));
        }
        // The run is started even if there is nothing to play, since a queue's workers may be
        // waiting to hear that the event is complete.
        let notify: Listener = &mut |notice, index| match (&mut progress, notice) {
            (_, Notice::Waiting) => {
                progress = None;
                live_view.clear();
                if let Err(error) = self.show_while_waiting(index, source, is_in_results, print) {
                    console::warn(&error.to_string());
                }
            }
            (Some(progress), notice) => {
                if matches!(notice, Notice::Game { game, .. } if game.reason.is_forfeit()) {
                    forfeit_limit.count(1);
                }
                progress.handle(notice, index);
            }
            (None, Notice::Message(message)) => show_message(&message, self.quiet),
            (None, Notice::LeftOut { name, why, log }) => show_left_out(name, &why, &log),
            (None, Notice::Resumed(estimate)) => progress = Some(begin(estimate, index)),
            (None, _) => {}
        };
        let end = match queue {
            Some(queue) => queue.coordinate(&mut run, &stop, notify),
            None => run.play(&stop, notify, &|id, game| live_view.watch(id, game)),
        };
        drop(progress);
        let index = run.index();
        if end.is_err() && index.games().is_empty() {
            return Ok(end.map(|_| Exit::Failed)?);
        }
        // The tables are written even if the run ended in an error. If writing them fails too, the
        // run's error is the one that is reported.
        let written = match run.plan().shard {
            Some(shard) => final_tables::write_and_print_shard(shard, index, outcome.json),
            None => final_tables::write_and_print_event(index, source, self.quiet, print),
        };
        if is_in_results {
            cache_index(index);
        }
        // Updating the rating list loads the event's index again. To save memory, first drop `run`,
        // which holds a copy of it.
        let list = final_tables::rating_list_of(index).filter(|_| is_in_results);
        let event = index.event().clone();
        let unmet = outcome.unmet(index, matches!(end, Ok(RunEnd::Complete)));
        let arguments = EventArguments { event: event_file.into(), out: self.out.clone() };
        let waiting = event
            .has_people()
            .then(|| next_step(&EventState::of(index), &|it| arguments.command(it)));
        drop((live_view, run));
        let written = written.and_then(|()| {
            list.map_or(Ok(()), |game| final_tables::update_rating_list(Path::new(RESULTS), game))
        });
        let end = end?;
        written?;
        if let Some(message) = unmet.filter(|_| !stop.is_raised()) {
            console::error(&message);
            return Ok(Exit::NotMet);
        }
        Ok(match end {
            RunEnd::Complete => {
                waiting.iter().for_each(|step| console::note(step));
                Exit::Done
            }
            RunEnd::Interrupted => {
                let advice = if self.fresh { "" } else { "; the same command goes on" };
                console::note(&format!("Interrupted. Every finished game is saved{advice}."));
                Exit::Interrupted
            }
            RunEnd::Without(names) => {
                console::error(&unplayed(&event, &names.join(", "), event_file));
                Exit::Failed
            }
        })
    }

    /// Writes and prints the tables of a watched league that has nothing to play for now.
    fn show_while_waiting(
        &self,
        index: &JournalIndex,
        source: SettingsSource,
        is_in_results: bool,
        print: Printer,
    ) -> Result<()> {
        final_tables::write_and_print_event(index, source, true, print)?;
        if let Some(game) = final_tables::rating_list_of(index).filter(|_| is_in_results) {
            cache_index(index);
            final_tables::update_rating_list(Path::new(RESULTS), game)?;
        }
        if !self.quiet {
            console::note("Watching the entries for changes. Ctrl-C stops.");
        }
        Ok(())
    }
}

/// The error message for a run that ended early because the engines in `names` would not start.
fn unplayed(event: &Event, names: &str, event_file: &Path) -> String {
    let format = properties_of(event);
    if format.keeps_versions {
        return format!("{names} could not play; the league has gone on with its other versions");
    }
    let what = match format.has_independent_games {
        true => format!("the games of {names} are unplayed"),
        false => format!("this {} event cannot go on without {names}", format.name),
    };
    let file = shell::quote(&event_file.to_string_lossy()).into_owned();
    format!("{what}; `agon check {file}` says what to mend, and the next run then goes on")
}
