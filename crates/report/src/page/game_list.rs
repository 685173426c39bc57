//! The list of games as the page's script reads it, with a row of small numbers for each game.

use std::collections::BTreeSet;

use agon_model::escape::{printable, slug};
use agon_rating::{Outcome, Results};
use agon_tournament::{EventState, GameSummary};
use serde::Serialize;
use serde_json::{Value, json};

use super::links::id_prefix;

/// Further games count in the tables, but have no row.
const MOST_ROWS: usize = 120_000;

pub struct GameList<'a> {
    pub json: String,
    /// The game of each row, with its event's number. Empty for a CSV file.
    pub games: Vec<(usize, &'a GameSummary)>,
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

fn halves(result: Outcome) -> u8 {
    (2.0 * result.white_points()) as u8
}

impl<'a> GameList<'a> {
    /// The games of `states`. If there is no event, the games of `results`. `results` has every
    /// engine.
    pub fn of(states: &[EventState<'a>], results: &Results) -> Self {
        let all = states.iter().enumerate();
        let all = all.flat_map(|(event, state)| state.games.iter().map(move |&game| (event, game)));
        let games = Vec::from_iter(all.clone().take(MOST_ROWS));
        let reasons = BTreeSet::from_iter(games.iter().map(|(_, game)| game.reason));

        let of_event = |&(event, game): &(usize, &GameSummary)| {
            let (key, index) = (game.key, states[event].index);
            let [white, black] = key
                .players
                .map(|player| results.find(index.name(player)).map_or(0, |id| id.index()));
            let reason = reasons.range(..game.reason).count();
            let score = game.score().map(|score| score.as_f64());
            Row(event, white, black, key.round, key.pair, halves(game.result), reason, score)
        };
        let of_table = |(number, game): (u32, &agon_rating::Game)| {
            let (white, black) = (game.white().index(), game.black().index());
            Row(0, white, black, 0, number, halves(game.outcome()), 0, game.score())
        };
        let (rows, total) = match states {
            [] => {
                ((1..).zip(results.games()).take(MOST_ROWS).map(of_table).collect(), results.len())
            }
            _ => (games.iter().map(of_event).collect(), all.count()),
        };

        let engine = |id| {
            let name = results.name(id);
            json!({ "name": name, "label": printable(name), "slug": slug(name) })
        };
        let event = |EventState { index, .. }: &EventState| {
            let label = printable(&index.event().name);
            json!({ "label": label, "prefix": id_prefix(index, states.len()) })
        };
        let stored = Stored {
            engines: results.engines().map(engine).collect(),
            events: states.iter().map(event).collect(),
            reasons: reasons.iter().map(ToString::to_string).collect(),
            total,
            rows,
        };
        Self { json: serde_json::to_string(&stored).unwrap_or_default(), games, total }
    }
}
