//! What follows a run: its tables are written, and its results printed.

use std::path::Path;

use agon_record::{Event, Ledger, units::counted};
use agon_report::{Tables, files, terminal};
use agon_runner::Shard;
use anyhow::Result;

use crate::console;

pub fn event(ledger: &Ledger, is_quiet: bool) -> Result<()> {
    let tables = Tables::of(ledger);
    let tally = &tables.tally;
    files::event(&tables)?;
    let ratings = tables.ratings.as_ref().inspect_err(|error| console::warn(&error.to_string()));
    console::print_parts([
        terminal::standings(&tables.standings, Some(tally)) + &terminal::rulings(ledger),
        ratings.map(terminal::ratings).unwrap_or_default(),
        terminal::conduct(tally),
        terminal::progress(tally),
    ])?;
    if let repeats @ 1.. = tally.repeats() {
        console::warn(&format!(
            "{} of {} repeated an earlier one move for move, so the ratings look surer than they \
             are; raise `random_turns`, or use a larger book from `agon openings`",
            counted(repeats, "game"),
            tally.games.len()
        ));
    }
    if !is_quiet {
        console::note(&format!("The games and tables are in {}.", ledger.folder().display()));
    }
    Ok(())
}

/// A share says little of the event, so it gets no ratings here and no place in any list.
pub fn shard(shard: Shard, ledger: &Ledger) -> Result<()> {
    let tables = Tables::of(ledger);
    files::event(&tables)?;
    console::print(&terminal::standings(&tables.standings, Some(&tables.tally)))?;
    let folder = ledger.folder().display();
    console::note(&format!(
        "This is shard {shard} alone, in {folder}; `agon merge` joins the shards."
    ));
    Ok(())
}

/// Makes the list across the events in `results` again, after a change to `event`.
pub fn rating_list(results: &Path, event: &Event) -> Result<()> {
    let warnings = files::rating_list(results, event.game)?;
    warnings.iter().filter(|_| event.rated).for_each(|warning| console::warn(warning));
    Ok(())
}
