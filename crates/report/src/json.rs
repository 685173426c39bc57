//! The objects that `--json` prints. A table's rows have the keys of its CSV file.

use agon_rating::{Rating, Ratings};
use agon_tournament::{Entry, EventState, PlayerTotals, StandingsTable, player_totals};
use serde_json::{Map, Value, json};

use crate::{listed_ratings::ListedRatings, tables::Tables};

/// The rows of `standings.csv`.
pub fn standings(table: &StandingsTable) -> Value {
    let unranked = table.unranked();
    let rows = table.rows.iter().chain(&unranked).map(|row| {
        let Entry { unplayed, status } = table.entry(row);
        json!({
            "rank": row.rank, "engine": row.engine, "games": row.games, "points": row.points,
            "wins": row.wins, "draws": row.draws, "losses": row.losses, "forfeits": row.forfeits,
            "score": row.score, "direct": row.direct, "sonneborn_berger": row.sonneborn_berger,
            "buchholz": row.buchholz, "unplayed": unplayed, "status": status.to_string(),
        })
    });
    rows.collect()
}

/// The rows of `ratings.csv`.
fn ratings<'a>(rows: impl IntoIterator<Item = &'a Rating>) -> Value {
    let row = |row: &Rating| {
        json!({
            "rank": row.rank, "engine": row.engine, "elo": row.elo, "error95": row.error95,
            "games": row.games, "points": row.points, "group": row.group,
            "bound": row.bound.map(|bound| bound.to_string()),
        })
    };
    rows.into_iter().map(row).collect()
}

/// The ratings, White's advantage if it was fitted, and the likelihoods if they are asked for.
pub fn rating_list(list: &Ratings, listed: &ListedRatings, with_likelihoods: bool) -> Value {
    let mut object = json!({ "ratings": ratings(&listed.rows) });
    for (row, change) in listed.changes.iter().flatten().enumerate() {
        object["ratings"][row]["change"] = json!(change);
    }
    if let Some(advantage) = list.advantage() {
        object["advantage"] = json!({ "elo": advantage.elo, "error95": advantage.error95 });
    }
    if with_likelihoods {
        object["los"] = likelihoods(list, &listed.rows);
    }
    object
}

/// For each engine, the likelihood that it is stronger than each other engine.
fn likelihoods(ratings: &Ratings, rows: &[Rating]) -> Value {
    let names = rows.iter().map(|row| row.engine.as_str());
    let against =
        |own| names.clone().filter_map(move |other| Some((other, ratings.los(own, other)?)));
    names.clone().map(|own| (own, Value::from_iter(against(own)))).collect()
}

/// The result of a run: the keys of the format's own JSON file, if it has one, and the tables.
pub fn event(tables: &Tables) -> Value {
    let state = tables.state();
    let mut object = json!({
        "event": state.index.event().name,
        "folder": state.index.folder().to_string_lossy(),
        "games": state.used_games().count(),
        "forfeits": state.forfeits(),
        "engines": engines(state),
        "standings": standings(&tables.standings),
        "ratings": tables.rating_rows().map(ratings),
    });
    for (key, value) in format_keys(state) {
        object[key] = value;
    }
    object
}

/// The keys of the format's own JSON file, such as `sprt.json`.
pub fn format_keys(state: &EventState) -> Map<String, Value> {
    match state.view().file {
        Some((_, Value::Object(keys))) => keys,
        _ => Map::new(),
    }
}

/// Each engine's time, depth and speed.
fn engines(state: &EventState) -> Value {
    let (index, totals) = (state.index, player_totals(state));
    let rows = index.field().into_iter().map(|player| {
        let PlayerTotals { time, searched, .. } = totals[player.index()];
        json!({
            "engine": index.name(player),
            "seconds": time.as_secs_f64(),
            "depth": searched.mean_depth(),
            "nps": searched.nodes_per_second().map(|speed| speed.round() as u64),
        })
    });
    rows.collect()
}
