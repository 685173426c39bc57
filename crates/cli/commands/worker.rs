//! `agon worker`: plays games for a queue.

use std::{path::PathBuf, time::Duration};

use agon_model::{
    Problem,
    units::{counted, parse_duration},
};
use agon_process::{finish_on_quit, own_program, prepare_to_run};
use agon_runner::{Message, load_event};
use anyhow::Result;

use crate::{
    console, exit::Exit, flags::concurrency_parser, progress::show_message, queue::Queue,
    results_folder::event_folder,
};

/// Plays games for `agon run --queue`, until its event is complete
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon worker postgres://agon@db/agon --event cup.toml\n\n\
    Give the password in PGPASSWORD or ~/.pgpass. Workers may join and leave at any time.")]
pub struct WorkerCommand {
    /// The PostgreSQL database that holds the queue
    url: String,
    /// This machine's copy of the event file
    #[arg(long)]
    event: PathBuf,
    /// The folder in which this machine keeps a league's versions [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The games to play at once [default: the event's, or the cores less one]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = concurrency_parser())]
    concurrency: Option<usize>,
    /// How long this worker may be silent before its games go to others
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = lease)]
    lease: Duration,
    /// Shows only warnings
    #[arg(long, short)]
    quiet: bool,
}

fn lease(text: &str) -> Result<Duration, Problem> {
    let is_usable = |time: &Duration| (1..=86_400).contains(&time.as_secs());
    Some(parse_duration(text)?)
        .filter(is_usable)
        .ok_or_else(|| Problem::plain("give from 1s to 1d"))
}

impl WorkerCommand {
    pub fn execute(self) -> Result<Exit> {
        let mut plan = load_event(&self.event, &own_program()?, &|note| {
            show_message(&Message::Note(note.into()), self.quiet)
        })?;
        plan.concurrency = self.concurrency.unwrap_or(plan.concurrency);
        plan.warnings.iter().for_each(|warning| console::warn(warning));
        let stop = prepare_to_run()?;
        finish_on_quit(&stop)?;
        let notify = &mut |message| show_message(&message, self.quiet);
        let folder = event_folder(&plan.event.name, self.out.as_deref());
        let (games, is_complete) =
            Queue::at(&self.url)?.work(&plan, &folder, self.lease, &stop, notify)?;
        let played = format!("This worker played {}", counted(games, "game"));
        if !is_complete {
            let rest = if stop.is_raised() { "; its unfinished pairs go to others" } else { "" };
            console::note(&format!("Interrupted. {played}{rest}."));
            return Ok(Exit::Interrupted);
        }
        if !self.quiet {
            console::note(&format!("{} is complete. {played}.", plan.event.name));
        }
        Ok(Exit::Done)
    }
}
