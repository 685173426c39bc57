//! Lays out the page's crosstable.

use agon_rating::{Crosstable, Results, Standing};
use serde_json::{Value, json};

use super::links::Links;

/// The most engines in a crosstable. Each engine adds a row and a column, and a larger table would
/// be unreadable.
const MAX_ENGINES: usize = 64;

/// The points that each engine scored against each opponent, in the order of the standings. Returns
/// `None` if there are no games.
pub fn crosstable(standings: &[Standing], results: &Results, links: Links) -> Option<Value> {
    let (table, shown) = (Crosstable::new(results), &standings[..standings.len().min(MAX_ENGINES)]);
    let row = |row: &Standing| {
        let cell = |other: &Standing| {
            let (points, games) = table.get(&row.engine, &other.engine)?;
            Some(json!({
                "points": points.to_string(),
                "games": games,
                "opponent": other.engine,
                "shade": (8.0 * points / f64::from(games)).round() as u8,
                "link": links.games(&row.engine, &other.engine),
            }))
        };
        json!({ "rank": row.rank, "engine": row.engine, "cells": Vec::from_iter(shown.iter().map(cell)) })
    };
    let rows = Vec::from_iter(shown.iter().map(row));
    // The names above the columns are then turned upright.
    let is_crowded = shown.len() > 6 && shown.iter().any(|row| row.engine.chars().count() > 6);
    let view = || json!({ "rows": rows, "engines": standings.len(), "is_crowded": is_crowded });
    (!results.is_empty()).then(view)
}
