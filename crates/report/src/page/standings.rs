//! Lays out the standings and the crosstable.

use std::borrow::Cow;

use agon_model::escape::printable;
use agon_rating::{Crosstable, Results, Standing};
use agon_tournament::EventState;
use serde_json::{Value, json};

use super::links::games_link;
use crate::{
    columns::{self, Column},
    terminal,
};

/// A crosstable grows with the square of the field, and nobody can read a larger one.
const MOST_CROSSED: usize = 64;

/// The standings. `state` is given if they are of one event, and `notes` are those of its format.
pub fn table(standings: &[Standing], state: Option<&EventState>, notes: &[String]) -> Value {
    let columns = columns::of_standings(standings, state);
    let row = |(at, row): (usize, &Standing)| {
        let cell = |column: &Column| {
            let decides = column.tiebreak.is_some() && column.tiebreak == row.decided_by;
            json!({ "text": column.cells[at], "decides": decides })
        };
        json!({
            "rank": row.rank,
            "engine": row.engine,
            "link": games_link(&row.engine, None),
            "cells": Vec::from_iter(columns.iter().map(cell)),
            "decided_by": row.decided_by.map(|tiebreak| tiebreak.to_string()),
        })
    };
    let rulings = state.map_or(String::new(), |state| terminal::rulings(state.index));
    let notes = rulings.lines().map(Cow::from).chain(notes.iter().map(|note| printable(note)));
    json!({
        "titles": Vec::from_iter(columns.iter().map(|column| &column.title)),
        "rows": Vec::from_iter(standings.iter().enumerate().map(row)),
        "has_ties": standings.iter().any(|row| row.decided_by.is_some()),
        "notes": Vec::from_iter(notes),
    })
}

/// The points of each engine against each other, in the order of the standings.
pub fn crosstable(standings: &[Standing], results: &Results) -> Option<Value> {
    let (table, shown) =
        (Crosstable::new(results), &standings[..standings.len().min(MOST_CROSSED)]);
    let row = |row: &Standing| {
        let cell = |other: &Standing| {
            let (points, games) = table.get(&row.engine, &other.engine)?;
            Some(json!({
                "points": points.to_string(),
                "games": games,
                "opponent": other.engine,
                "shade": (8.0 * points / f64::from(games)).round() as u8,
                "link": games_link(&row.engine, Some(&other.engine)),
            }))
        };
        json!({ "engine": row.engine, "cells": Vec::from_iter(shown.iter().map(cell)) })
    };
    let rows = Vec::from_iter(shown.iter().map(row));
    (!results.is_empty()).then(|| json!({ "rows": rows, "engines": standings.len() }))
}
