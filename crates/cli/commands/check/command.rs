//! The flags of `agon check`, and its steps.

use std::{path::PathBuf, time::Duration};

use agon_config::ProtocolChoice;
use agon_model::units::parse_duration;
use agon_process::prepare_to_run;
use agon_rules::GameName;
use agon_runner::{
    Selection,
    check::{CheckSettings, check_engine, describe_enforcement},
    map_in_parallel,
};
use anyhow::Result;

use super::{output::CheckOutput, subject::Subject};
use crate::{console, exit::Exit};

/// Tries engines without playing a rated game, and says what to mend
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  agon check class.toml\n  agon check class.toml ann --games 4\n  \
    agon check class.toml --entry bot.zip\n  agon check \"python3 bot.py\""
)]
pub struct CheckCommand {
    /// An event file. Or one engine: a command, a source file, an archive or a folder
    #[arg(value_name = "EVENT-OR-COMMAND")]
    pub(super) subject: String,
    /// Tries only these engines of the event
    #[arg(value_name = "NAME")]
    pub(super) names: Vec<String>,
    /// Tries only this hand-in, under the event's limits
    #[arg(long, value_name = "PATH", conflicts_with = "names")]
    pub(super) entry: Option<PathBuf>,
    /// Plays this many whole games with each engine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: Option<u32>,
    /// Without --games, each engine plays as much of one game as fits into this time
    #[arg(long = "for", value_name = "TIME", default_value = "30s", conflicts_with = "games")]
    #[arg(value_parser = parse_duration)]
    time: Duration,
    /// The game for a command [default: amazons, or the one that its dialect plays]
    #[arg(long)]
    pub(super) game: Option<GameName>,
    /// The dialect of a command [default: auto]
    #[arg(long)]
    pub(super) protocol: Option<ProtocolChoice>,
    /// Builds and tries a hand-in that you trust without a sandbox
    #[arg(long)]
    pub(super) no_sandbox: bool,
    /// Prints a row for each finding
    #[arg(long)]
    csv: bool,
    /// The folder that the run will write to, which no sandbox may read [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
}

impl CheckCommand {
    pub fn execute(self) -> Result<Exit> {
        let Subject { selection, at_once, default_limits, builds: _builds } = Subject::of(&self)?;
        let Selection { event, book, engines, warnings } = &selection;
        let enforcement = describe_enforcement(engines, default_limits)?;
        let is_new = |warning: &&String| !enforcement.iter().any(|it| it.contains(*warning));
        warnings.iter().filter(is_new).for_each(|warning| console::warn(warning));

        let (stop, games, time) = (&prepare_to_run()?, self.games, self.time);
        let settings = &CheckSettings { event, book, default_limits, games, time, stop };
        let mut output = CheckOutput::begin(self.csv, engines.len(), &enforcement)?;
        let mut names = engines.iter().map(|engine| &engine.name);
        let check = |engine: &_| check_engine(settings, std::sync::Arc::as_ref(engine));
        map_in_parallel(engines, at_once, check, |results| -> Result<()> {
            match names.next().filter(|_| !stop.is_raised()) {
                Some(name) => Ok(output.add(name, results?)?),
                None => Ok(()),
            }
        })?;
        if stop.is_raised() { Ok(Exit::Interrupted) } else { Ok(output.end()?) }
    }
}
