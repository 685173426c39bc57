//! `agon run`: plays the games of an event that have not been played yet.

use std::path::PathBuf;

use agon_model::normalize_name;
use agon_process::own_program;
use agon_runner::load_event;
use agon_tournament::{Shard, format::properties_of};
use anyhow::Result;

use crate::{
    exit::{Exit, refusal},
    outcome_flags::OutcomeFlags,
    queue::Queue,
    run_options::RunOptions,
};

/// Plays an event's unplayed games, writes its tables and prints its standings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon run tournament.toml --concurrency 4\n\n\
    After any interruption, the same command plays the missing games.")]
pub struct RunCommand {
    /// The event file
    event: PathBuf,
    /// Sets this engine's games aside and plays them again, as after a resubmission
    #[arg(long, value_name = "NAME", conflicts_with = "fresh")]
    replay: Vec<String>,
    /// Never ends a league, but takes in new and changed entries as they come
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Plays only share I of N, in results/NAME.shards/I-of-N; `agon merge` joins the shares
    #[arg(long, value_name = "I/N", conflicts_with = "require")]
    shard: Option<Shard>,
    /// Lets `agon worker` processes play the games, through this PostgreSQL database
    #[arg(long, value_name = "URL", conflicts_with_all = ["shard", "concurrency"])]
    queue: Option<String>,
    #[command(flatten)]
    outcome: OutcomeFlags,
    #[command(flatten)]
    options: RunOptions,
}

impl RunCommand {
    pub fn execute(self) -> Result<Exit> {
        let mut plan = load_event(&self.event, &own_program()?, &|note| self.options.note(note))?;
        plan.shard = self.shard.map(|shard| shard.check(&plan.event)).transpose()?;
        plan.is_watched = self.watch;
        if self.watch && !properties_of(&plan.event).keeps_versions {
            let cause = "--watch takes in new builds, which only a league does";
            return Err(refusal(cause, "leave it out, or set format = \"league\""));
        }
        let queue = self.queue.as_deref().map(Queue::at).transpose()?;
        let replay = Vec::from_iter(self.replay.iter().map(|name| normalize_name(name).into()));
        let run = self.options.open(plan, &replay)?;
        Ok(self.options.play(run, queue.as_ref(), &self.event, &self.outcome))
    }
}
