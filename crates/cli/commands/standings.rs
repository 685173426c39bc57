use std::path::PathBuf;

use agon_rating::standings;
use agon_record::{Source, Tally};
use agon_report::{csv, terminal};
use agon_rules::GameName;
use anyhow::Result;

use crate::{console, exit::Exit};

/// Prints the standings, with their tie-breaks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon standings results/spring-cup")]
pub struct Standings {
    /// An event's folder, a folder of those, or a CSV file with white, black and result
    source: PathBuf,
    /// Prints the columns of standings.csv
    #[arg(long)]
    csv: bool,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

impl Standings {
    pub fn execute(self) -> Result<Exit> {
        let source = Source::open(&self.source, self.game)?;
        let lookalikes = Source::lookalikes(std::slice::from_ref(&source));
        lookalikes.iter().for_each(|doubt| console::warn(doubt));
        let (results, rules) = source.for_standings();
        let rows = standings(&results, &rules);
        match source.ledgers() {
            _ if self.csv => console::write(|to| csv::standings(&rows, to))?,
            [ledger] => {
                let tally = Tally::of(ledger);
                let table = terminal::standings(&rows, Some(&tally)) + &terminal::rulings(ledger);
                console::print_parts([table, terminal::progress(&tally)])?;
            }
            _ if rows.is_empty() => console::print("No games, so no standings.\n")?,
            _ => console::print(&terminal::standings(&rows, None))?,
        }
        Ok(Exit::Done)
    }
}
