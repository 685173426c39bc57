use std::path::{Path, PathBuf};

use agon_protocol::os;
use agon_record::{Event, Format, escape, set_aside, text};
use agon_runner::{Ending, Plan, Shard, Venue, event_file};
use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use super::{
    RESULTS,
    serve::{Address, Gallery},
};
use crate::{console, exit::Exit, progress::Progress, publish};

/// Plays the games that an event lacks, writes its tables and prints its standings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon run tournament.toml --concurrency 4\n\n\
    After any interruption, the same command plays the missing games.")]
pub struct Run {
    /// The event file
    event: PathBuf,
    /// Sets this engine's games aside and plays them again, as after a resubmission
    #[arg(long, value_name = "NAME", conflicts_with = "fresh")]
    replay: Vec<String>,
    /// Plays only share I of N, in results/NAME.shards/I-of-N; `agon merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Has the games played by `agon worker`s, through this PostgreSQL database
    #[arg(long, value_name = "URL", conflicts_with_all = ["shard", "concurrency"])]
    queue: Option<String>,
    #[command(flatten)]
    options: Options,
}

/// How an event is run, wherever it comes from.
#[derive(clap::Args)]
pub struct Options {
    /// The event's folder [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The games to play at once [default: the event's, or the cores less one]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=event_file::MOST_CONCURRENCY as u64))]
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
    address: Address,
}

impl Run {
    pub fn execute(self) -> Result<Exit> {
        let mut plan = event_file::load(&self.event, &os::own_program()?)?;
        plan.venue = Venue::new(&plan.event, self.shard, self.queue.as_deref())?;
        let replay = Vec::from_iter(self.replay.iter().map(|name| text::name(name).into()));
        let run = self.options.open(plan, &replay)?;
        self.options.play(run, &self.event)
    }
}

/// The folder of `event`, unless `out` names another.
pub fn folder(event: &Event, out: Option<&Path>) -> PathBuf {
    out.map_or_else(|| Path::new(RESULTS).join(escape::file_name(&event.name)), PathBuf::from)
}

impl Options {
    pub fn open(&self, mut plan: Plan, replay: &[String]) -> Result<agon_runner::Run> {
        plan.concurrency = self.concurrency.unwrap_or(plan.concurrency);
        let mut folder = folder(&plan.event, self.out.as_deref());
        if let (Venue::Shard(shard), None) = (&plan.venue, &self.out) {
            folder = shard.folder(&folder);
        }
        if self.fresh
            && let Some(aside) = set_aside(&folder)?
        {
            console::note(&format!("The old results are now in {}.", aside.display()));
        }
        let run = agon_runner::Run::open(plan, &folder, replay)?;
        run.plan().warnings.iter().for_each(|warning| console::warn(warning));
        Ok(run)
    }

    pub fn play(&self, mut run: agon_runner::Run, event_file: &Path) -> Result<Exit> {
        let stop = os::prepare_to_run()?;
        let outlook = run.outlook();
        let is_served = self.serve || self.address.is_given();
        let gallery = Gallery::open(&run, is_served.then_some(&self.address))?;
        let ending = if outlook.games == 0 {
            let name = &run.ledger().event().name;
            console::note(&format!("{name}: nothing is left to play. To start anew, use --fresh."));
            // The workers of a queue may still be waiting to hear that.
            run.play(&stop, &mut |_, _| {}, &|_| {})
        } else {
            let mut progress = Progress::begin(outlook, run.ledger(), self.quiet);
            run.play(&stop, &mut |notice, ledger| progress.take(notice, ledger), &|game| {
                gallery.watch(game)
            })
        };
        let ledger = run.ledger();
        if ending.is_err() && ledger.entries().is_empty() {
            return Ok(ending.map(|_| Exit::Failed)?);
        }
        // What is finished gets its tables however the run ended, but the run's error comes first.
        let (published, is_listed) = match run.plan().venue {
            Venue::Shard(shard) => (publish::shard(shard, ledger), false),
            _ => (publish::event(ledger, self.quiet), self.out.is_none()),
        };
        // The list reads this journal again, so its games are let go of first.
        let event = ledger.event().clone();
        drop((gallery, run));
        let published = published.and_then(|()| match is_listed {
            true => publish::rating_list(Path::new(RESULTS), &event),
            false => Ok(()),
        });
        let ending = ending?;
        published?;
        Ok(match ending {
            Ending::Complete => Exit::Done,
            Ending::Interrupted => {
                console::note(
                    "Interrupted. Every finished game is saved; the same command goes on.",
                );
                Exit::Interrupted
            }
            Ending::Without(names) => {
                console::error(&unplayed(&event.format, &names.join(", "), event_file));
                Exit::Failed
            }
        })
    }
}

fn unplayed(format: &Format, names: &str, event_file: &Path) -> String {
    let what = match format.is_open() {
        true => format!("the games of {names} are unplayed"),
        false => format!("this {} event cannot go on without {names}", format.name()),
    };
    let file = shell_words::quote(&event_file.to_string_lossy()).into_owned();
    format!("{what}; `agon check {file}` says what to mend, and the same command then goes on")
}
