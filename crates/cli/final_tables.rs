//! Writes an event's tables and the rating list after a run, and prints the final standings.

use std::{io, path::Path};

use agon_model::{SettingsSource, units::counted};
use agon_report::{ListedRatings, Tables, files, json, terminal};
use agon_rules::GameName;
use agon_tournament::{JournalIndex, Shard, format::properties_of};
use anyhow::Result;

use crate::console;

/// Prints the result of a run.
pub type Printer<'a> = &'a dyn Fn(&Tables) -> io::Result<()>;

/// Writes the event's tables to its folder, and has `print` show them. Warns if any game repeated
/// an earlier game.
pub fn write_and_print_event(
    index: &JournalIndex,
    source: SettingsSource,
    is_quiet: bool,
    print: Printer,
) -> Result<()> {
    let tables = Tables::of(index);
    let state = tables.state();
    let written = files::event(&tables);
    if let Err(error) = &tables.ratings {
        console::warn(&error.to_string());
    }
    print(&tables)?;
    if let repeats @ 1.. = state.repeats() {
        console::warn(&format!(
            "{} of {} repeated an earlier one move for move, so the ratings look surer than they \
             are; {}",
            counted(repeats, "game"),
            state.games.len(),
            source.more_openings(&index.event().openings)
        ));
    }
    written?;
    if !is_quiet {
        console::note(&format!("The games and tables are in {}.", index.folder().display()));
    }
    Ok(())
}

/// Prints an event's standings, rulings, ratings, totals and outcome. A league has one table.
pub fn print_event(tables: &Tables) -> io::Result<()> {
    let state = tables.state();
    if let Some(versions) = &tables.versions {
        let forfeits = terminal::forfeits_of_current(state);
        let table = terminal::current_versions(versions);
        return console::print_parts([table, forfeits + &terminal::rulings(state.index)]);
    }
    let has_own_rating = properties_of(state.index.event()).has_own_rating;
    let outcome = terminal::format_outcome(state);
    if has_own_rating && state.games.is_empty() && !outcome.is_empty() {
        return console::print(&(terminal::rulings(state.index) + &outcome));
    }
    if state.index.event().has_people() {
        let sheets = state.round_sheets();
        let open = sheets.iter().find(|sheet| !sheet.is_complete());
        let standings = terminal::standings(&tables.standings) + &terminal::rulings(state.index);
        let round = open.map(|sheet| terminal::round(state, sheet)).unwrap_or_default();
        return console::print_parts([standings, outcome, round]);
    }
    let ratings = tables.ratings.as_ref().ok().filter(|_| !has_own_rating);
    console::print_parts([
        terminal::standings(&tables.standings) + &terminal::rulings(state.index),
        ratings.map(|it| terminal::ratings(&ListedRatings::all(it, false))).unwrap_or_default(),
        terminal::totals(state),
        outcome,
    ])
}

/// Writes a shard's tables to its folder, and prints its standings. No ratings are printed, since a
/// shard holds only part of the event's games.
pub fn write_and_print_shard(shard: Shard, index: &JournalIndex, as_json: bool) -> Result<()> {
    let tables = Tables::of(index);
    files::event(&tables)?;
    match as_json {
        true => console::print_json(&json::event(&tables)),
        false => console::print(&terminal::standings(&tables.standings)),
    }?;
    let folder = index.folder().display();
    console::note(&format!(
        "This is shard {shard} alone, in {folder}; `agon merge` joins the shards."
    ));
    Ok(())
}

/// Writes an event's tables after a ruling or a typed result, and the rating list in the folder
/// `results`. Without that, it writes the list beside the event's folder, if there is one.
pub fn write_after_change(tables: &Tables, results: Option<&Path>) -> Result<()> {
    files::event(tables)?;
    let index = tables.state().index;
    let (Some(game), beside) = (rating_list_of(index), index.folder().join("..")) else {
        return Ok(());
    };
    let beside = files::rating_list_path(&beside, game).is_file().then_some(&*beside);
    results.or(beside).map_or(Ok(()), |results| update_rating_list(results, game))
}

/// The game whose rating list counts the event in `index`, or once did. No list changes with an
/// event that was never rated, so that event need not read the others.
pub fn rating_list_of(index: &JournalIndex) -> Option<GameName> {
    index.history().was_rated.then_some(index.event().game)
}

/// Rewrites the rating list that covers all rated events of `game` in the folder `results`.
pub fn update_rating_list(results: &Path, game: GameName) -> Result<()> {
    files::rating_list(results, game)?.iter().for_each(|warning| console::warn(warning));
    Ok(())
}
