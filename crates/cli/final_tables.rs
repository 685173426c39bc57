//! Writes an event's tables and the rating list after a run, and prints the final standings.

use std::{io, path::Path};

use agon_model::{Event, units::counted};
use agon_report::{Tables, files, terminal};
use agon_tournament::{JournalIndex, Shard};
use anyhow::Result;

use crate::console;

/// Writes the event's tables to its folder, and prints its standings, ratings and totals. Warns if
/// any game repeated an earlier game.
pub fn write_and_print_event(index: &JournalIndex, is_quiet: bool) -> Result<()> {
    let tables = Tables::of(index);
    let state = &tables.state;
    files::event(&tables)?;
    if let Err(error) = &tables.ratings {
        console::warn(&error.to_string());
    }
    print_event(&tables)?;
    if let repeats @ 1.. = state.repeats() {
        console::warn(&format!(
            "{} of {} repeated an earlier one move for move, so the ratings look surer than they \
             are; raise `random_turns`, or use a larger book from `agon openings`",
            counted(repeats, "game"),
            state.games.len()
        ));
    }
    if !is_quiet {
        console::note(&format!("The games and tables are in {}.", index.folder().display()));
    }
    Ok(())
}

/// Prints an event's standings, rulings, ratings, totals and outcome.
pub fn print_event(tables: &Tables) -> io::Result<()> {
    let state = &tables.state;
    console::print_parts([
        terminal::standings(&tables.standings, Some(state)) + &terminal::rulings(state.index),
        tables.ratings.as_ref().map(terminal::ratings).unwrap_or_default(),
        terminal::totals(state),
        terminal::format_outcome(state),
    ])
}

/// Writes a shard's tables to its folder, and prints its standings. No ratings are printed, since a
/// shard holds only part of the event's games.
pub fn write_and_print_shard(shard: Shard, index: &JournalIndex) -> Result<()> {
    let tables = Tables::of(index);
    files::event(&tables)?;
    console::print(&terminal::standings(&tables.standings, Some(&tables.state)))?;
    let folder = index.folder().display();
    console::note(&format!(
        "This is shard {shard} alone, in {folder}; `agon merge` joins the shards."
    ));
    Ok(())
}

/// Rewrites the rating list that covers all rated events of `event`'s game in the folder `results`.
/// The list's warnings are printed only if `event` is itself rated.
pub fn update_rating_list(results: &Path, event: &Event) -> Result<()> {
    let warnings = files::rating_list(results, event.game)?;
    warnings.iter().filter(|_| event.rated).for_each(|warning| console::warn(warning));
    Ok(())
}
