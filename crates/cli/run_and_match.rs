//! The flags and the steps that `agon run` and `agon match` share. The steps are to open the
//! event's folder, play the games, write the tables and choose the exit code.

use std::path::{Path, PathBuf};

use agon_model::Event;
use agon_process::prepare_to_run;
use agon_runner::{Listener, Plan, Run, RunEnd};
use agon_store::set_aside;
use agon_tournament::format::properties_of;
use anyhow::Result;

use crate::{
    console,
    exit::Exit,
    final_tables,
    flags::concurrency_parser,
    live_view::LiveView,
    page_address::PageAddress,
    progress::Progress,
    queue::Queue,
    results_folder::{RESULTS, event_folder},
};

/// The flags that `agon run` and `agon match` share.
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
    /// Applies the flags to `plan`, and opens the event's folder. With `--fresh`, the old folder is
    /// moved aside first.
    pub fn open(&self, mut plan: Plan, replay: &[String]) -> Result<Run> {
        plan.concurrency = self.concurrency.unwrap_or(plan.concurrency);
        let mut folder = event_folder(&plan.event, self.out.as_deref());
        if let (Some(shard), None) = (plan.shard, &self.out) {
            folder = shard.folder(&folder);
        }
        if self.fresh
            && let Some(aside) = set_aside(&folder)?
        {
            console::note(&format!("The old results are now in {}.", aside.display()));
        }
        let run = Run::open(plan, &folder, replay)?;
        run.plan().warnings.iter().for_each(|warning| console::warn(warning));
        Ok(run)
    }

    /// Plays the missing games while showing progress, and then writes and prints the tables.
    /// `event_file` is used only in an error message.
    pub fn play(&self, mut run: Run, queue: Option<&Queue>, event_file: &Path) -> Result<Exit> {
        let stop = prepare_to_run()?;
        let estimate = run.estimate();
        let is_served = self.serve || self.address.is_given();
        let live_view = LiveView::open(&run, is_served.then_some(&self.address))?;
        let mut progress = None;
        if estimate.games == 0 {
            let name = &run.index().event().name;
            console::note(&format!("{name}: nothing is left to play. To start anew, use --fresh."));
        } else {
            let concurrency = queue.is_none().then_some(run.plan().concurrency);
            progress = Some(Progress::begin(estimate, concurrency, run.index(), self.quiet));
        }
        // The run is started even if there is nothing to play, since a queue's workers may be
        // waiting to hear that the event is complete.
        let notify: Listener = &mut |notice, index| {
            if let Some(progress) = &mut progress {
                progress.handle(notice, index);
            }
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
        let (written, updates_rating_list) = match run.plan().shard {
            Some(shard) => (final_tables::write_and_print_shard(shard, index), false),
            None => (final_tables::write_and_print_event(index, self.quiet), self.out.is_none()),
        };
        // Updating the rating list loads the event's journal again. To save memory, first drop
        // `run`, which holds a copy of the journal's index.
        let event = index.event().clone();
        drop((live_view, run));
        let written = written.and_then(|()| match updates_rating_list {
            true => final_tables::update_rating_list(Path::new(RESULTS), &event),
            false => Ok(()),
        });
        let end = end?;
        written?;
        Ok(match end {
            RunEnd::Complete => Exit::Done,
            RunEnd::Interrupted => {
                console::note(
                    "Interrupted. Every finished game is saved; the same command goes on.",
                );
                Exit::Interrupted
            }
            RunEnd::Without(names) => {
                console::error(&unplayed(&event, &names.join(", "), event_file));
                Exit::Failed
            }
        })
    }
}

/// The error message for a run that ended early because the engines in `names` would not start.
fn unplayed(event: &Event, names: &str, event_file: &Path) -> String {
    let format = properties_of(event);
    let what = match format.has_independent_games {
        true => format!("the games of {names} are unplayed"),
        false => format!("this {} event cannot go on without {names}", format.name),
    };
    let file = shell_words::quote(&event_file.to_string_lossy()).into_owned();
    format!("{what}; `agon check {file}` says what to mend, and the same command then goes on")
}
