//! Lays out the page's table of standings.

use std::{borrow::Cow, collections::HashMap};

use agon_model::escape::printable;
use agon_rating::Standing;
use agon_tournament::{EventState, StandingsTable};
use serde_json::{Value, json};

use super::terms;
use crate::{
    standings_columns::{self, StandingsColumn},
    terminal, words,
};

/// The data for the table of standings. `state` is `None` for a file of results. `notes` are the
/// lines that the event's format adds under the table, and `link` gives the link for a name.
pub fn table(
    table: &StandingsTable,
    state: Option<&EventState>,
    notes: &[String],
    link: &dyn Fn(&str) -> String,
) -> Value {
    let (standings, columns) = (&table.rows, standings_columns::of_standings(table));
    // Those who share a place are all parted from the others by the same tie-break.
    let deciders = HashMap::<_, _>::from_iter(
        standings.iter().filter_map(|row| Some((row.rank, row.decided_by?))),
    );
    let row = |(at, row): (usize, &Standing)| {
        let decided_by = deciders.get(&row.rank).copied();
        let cell = |column: &StandingsColumn| {
            let decides = column.tiebreak.is_some() && column.tiebreak == decided_by;
            json!({ "title": column.title, "text": column.cells[at], "decides": decides })
        };
        json!({
            "rank": row.rank,
            "engine": row.engine,
            "status": standings_columns::status(table, row),
            "link": link(&row.engine),
            "cells": Vec::from_iter(columns.iter().map(cell)),
            "decided_by": decided_by.map(words::title),
        })
    };
    let term = |it: &StandingsColumn| Some((it.title.clone(), terms::of_tiebreak(it.tiebreak?)?));
    let rulings = state.map_or(String::new(), |state| terminal::rulings(state.index));
    let notes = table.notes.iter().chain(notes).map(|note| printable(note));
    let notes = rulings.lines().map(Cow::from).chain(notes);
    json!({
        "titles": Vec::from_iter(columns.iter().map(|column| &column.title)),
        "rows": Vec::from_iter(standings.iter().enumerate().map(row)),
        "terms": Vec::from_iter(columns.iter().filter_map(term)),
        "has_ties": !deciders.is_empty(),
        "notes": Vec::from_iter(notes),
    })
}
