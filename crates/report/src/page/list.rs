//! The list of games, as the page's script reads it: a row of small numbers a game.

use std::collections::BTreeSet;

use agon_rating::{Outcome, Results};
use agon_record::{
    Entry, Ledger, Tally,
    escape::{printable, slug},
};
use serde::Serialize;
use serde_json::{Value, json};

/// Further games count in the tables, but have no row.
const MOST_ROWS: usize = 120_000;

pub struct List<'a> {
    pub json: String,
    /// The game of each row, with its event's number. Empty for a CSV file.
    pub games: Vec<(usize, &'a Entry)>,
    pub total: usize,
}

/// The event, White, Black, round, pair, White's points in halves, reason and score.
#[derive(Serialize)]
struct Row(usize, usize, usize, u16, u32, u8, usize, Option<f64>);

#[derive(Serialize)]
struct Stored {
    engines: Vec<Value>,
    events: Vec<Value>,
    reasons: Vec<String>,
    total: usize,
    rows: Vec<Row>,
}

/// What stands before a game's id on a page of so many `events`, to say whose game it is.
pub fn prefix(ledger: &Ledger, events: usize) -> String {
    let folder = ledger.folder().file_name().unwrap_or_default().to_string_lossy();
    if events > 1 { slug(&folder) + "/" } else { String::new() }
}

fn halves(result: Outcome) -> u8 {
    (2.0 * result.white_points()) as u8
}

impl<'a> List<'a> {
    /// The games of `tallies` or, with none, those of `results`, which has every engine.
    pub fn of(tallies: &[Tally<'a>], results: &Results) -> Self {
        let all = tallies.iter().enumerate();
        let all = all.flat_map(|(event, tally)| tally.games.iter().map(move |&game| (event, game)));
        let games = Vec::from_iter(all.clone().take(MOST_ROWS));
        let reasons = BTreeSet::from_iter(games.iter().map(|(_, game)| game.reason));

        let of_event = |&(event, game): &(usize, &Entry)| {
            let (key, ledger) = (game.key, tallies[event].ledger);
            let [white, black] =
                key.seats.map(|seat| results.find(ledger.name(seat)).map_or(0, |id| id.index()));
            let reason = reasons.range(..game.reason).count();
            let score = game.score().map(|score| score.as_f64());
            Row(event, white, black, key.round, key.pair, halves(game.result), reason, score)
        };
        let of_table = |(number, game): (u32, &agon_rating::Game)| {
            let (white, black) = (game.white().index(), game.black().index());
            Row(0, white, black, 0, number, halves(game.outcome()), 0, game.score())
        };
        let (rows, total) = match tallies {
            [] => {
                ((1..).zip(results.games()).take(MOST_ROWS).map(of_table).collect(), results.len())
            }
            _ => (games.iter().map(of_event).collect(), all.count()),
        };

        let engine = |id| {
            let name = results.name(id);
            json!({ "name": name, "label": printable(name), "slug": slug(name) })
        };
        let event = |Tally { ledger, .. }: &Tally| {
            let label = printable(&ledger.event().name);
            json!({ "label": label, "prefix": prefix(ledger, tallies.len()) })
        };
        let stored = Stored {
            engines: results.engines().map(engine).collect(),
            events: tallies.iter().map(event).collect(),
            reasons: reasons.iter().map(ToString::to_string).collect(),
            total,
            rows,
        };
        Self { json: serde_json::to_string(&stored).unwrap_or_default(), games, total }
    }
}
