//! `agon analyse`: finds where games were lost.

use std::{num::NonZeroUsize, path::PathBuf, thread};

use agon_model::{FileError, GameRecord, normalize_name};
use agon_report::{
    analysis::{self, Analysed},
    terminal,
};
use agon_rules::GameName;
use agon_runner::map_in_parallel;
use agon_store::{GameReader, Source, find_game};
use agon_tournament::{EventState, GameSummary, JournalIndex};
use anyhow::Result;
use indicatif::ProgressBar;

use crate::{
    console,
    exit::{Exit, refusal},
};

/// How many games are read from the journal at a time.
const BATCH_GAMES: usize = 1024;

/// Finds the turn on which each game was lost, and a better move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon analyse results/spring-cup --engine mine")]
pub struct AnalyseCommand {
    /// An event's folder, or a folder of those
    source: PathBuf,
    /// One game, by its id or a part of it [default: every game]
    #[arg(value_name = "GAME-ID")]
    id: Option<String>,
    /// Takes only the games of this engine
    #[arg(long, value_name = "NAME", conflicts_with = "id")]
    engine: Option<String>,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
    /// The node limit for each position; a higher one gives more proofs and better estimates
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many games to analyse at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Prints a row for each finding
    #[arg(long)]
    csv: bool,
}

impl AnalyseCommand {
    pub fn execute(self) -> Result<Exit> {
        let source = Source::open(&self.source, self.game)?;
        let chosen = self.choose(source.indexes())?;
        let threads =
            self.concurrency.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        let bar = ProgressBar::new(chosen.iter().map(|(_, games)| games.len() as u64).sum());
        let mut all = Vec::new();
        for (index, games) in chosen {
            let mut reader = GameReader::of(index)?;
            for batch in games.chunks(BATCH_GAMES) {
                let records = batch.iter().map(|summary| reader.get(summary));
                let mut records: Vec<_> = records.collect::<Result<_, _>>()?;
                records.retain(|game| !game.is_only_a_result());
                bar.inc((batch.len() - records.len()) as u64);
                let analyse =
                    |game: &GameRecord| Analysed::of(game.clone(), index.event().game, self.nodes);
                map_in_parallel(&records, threads, analyse, |analysed| -> Result<()> {
                    let analysed =
                        analysed.map_err(|problem| FileError::bad_file(index.path(), problem))?;
                    if !self.csv {
                        bar.suspend(|| console::print(&analysed.text()))?;
                    }
                    all.push(analysed);
                    bar.inc(1);
                    Ok(())
                })?;
            }
        }
        bar.finish_and_clear();
        match &all[..] {
            _ if self.csv => console::write(|to| analysis::csv(&all, to))?,
            [] => console::print("No games with moves, so nothing to analyse.\n")?,
            [_] => {}
            _ => console::print(&format!("\n{}", terminal::analysis(&all)))?,
        }
        Ok(Exit::Done)
    }

    /// Returns the games that the arguments select, grouped by event.
    fn choose<'a>(
        &self,
        indexes: &'a [JournalIndex],
    ) -> Result<Vec<(&'a JournalIndex, Vec<&'a GameSummary>)>> {
        let source = self.source.display();
        match (indexes, &self.id, &self.engine.as_deref().map(normalize_name)) {
            ([], ..) => {
                Err(refusal(format!("{source} has results but no moves"), "give an event's folder"))
            }
            (_, Some(id), _) => {
                let (index, game) = find_game(indexes, id, &self.source)?;
                Ok(vec![(index, vec![game])])
            }
            (_, _, Some(name)) if indexes.iter().all(|index| index.player(name).is_none()) => Err(
                refusal(format!("{source} has no engine `{name}`"), "`agon standings` lists them"),
            ),
            (_, None, name) => {
                let games_of = |index: &'a JournalIndex| {
                    let mut games = EventState::of(index).games;
                    if let Some(name) = name {
                        games.retain(|summary| {
                            summary.key.players.map(Some).contains(&index.player(name))
                        });
                    }
                    (index, games)
                };
                Ok(indexes.iter().map(games_of).collect())
            }
        }
    }
}
