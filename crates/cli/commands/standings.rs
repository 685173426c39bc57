//! `agon standings`: prints the standings over any sources.

use std::path::PathBuf;

use agon_interchange::Wanted;
use agon_report::{csv, json, terminal};
use agon_rules::GameName;
use agon_store::{CombinedGames, Source, lookalike_names, repeated_tables};
use anyhow::Result;

use crate::{console, exit::Exit};

/// Prints the standings, with their tie-breaks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon standings results/spring-cup")]
pub struct StandingsCommand {
    /// An event's folder, a table of results, a file of game records, or a folder of those
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Prints the columns of standings.csv
    #[arg(long)]
    csv: bool,
    /// Prints them as one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

impl StandingsCommand {
    pub fn execute(self) -> Result<Exit> {
        let (wanted, mut warnings) = (Wanted { game: self.game, dates: false }, Vec::new());
        let sources = Source::open_all(&self.sources, wanted, false, &mut warnings)?;
        let games = CombinedGames::of(&sources);
        warnings.extend(lookalike_names(&sources, &[]).into_iter().chain(repeated_tables(&games)));
        warnings.iter().for_each(|warning| console::warn(warning));
        let table = games.standings();
        match games.single_event() {
            _ if self.csv => {
                table.notes.iter().for_each(|note| console::warn(note));
                console::write(|to| csv::standings(&table, to))?;
            }
            state if self.json => {
                table.notes.iter().for_each(|note| console::warn(note));
                let mut object = state.map(json::format_keys).unwrap_or_default();
                object.insert("standings".into(), json::standings(&table));
                console::print_json(&object.into())?;
            }
            Some(state) => {
                let table = terminal::standings(&table) + &terminal::rulings(state.index);
                console::print_parts([table, terminal::format_outcome(state)])?;
            }
            None if table.rows.is_empty() => console::print("No games, so no standings.\n")?,
            None => console::print(&terminal::standings(&table))?,
        }
        Ok(Exit::Done)
    }
}
