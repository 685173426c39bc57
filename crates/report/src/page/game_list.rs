//! Encodes a list of games as JSON for the page's script. To keep the page small, each game is a
//! row of numbers.

use std::{collections::HashMap, hash::Hash};

use agon_interchange::ResultsFile;
use agon_model::{
    Reason,
    escape::{printable, slug},
};
use agon_rating::Outcome;
use agon_tournament::{GameSummary, JournalIndex, PlayerId};
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::terms;
use crate::words::names_title;

/// The most games in a list. Any further games still count in the tables.
pub const MAX_ROWS: usize = 120_000;

/// One game. Its fields are:
/// 1. the index of its event;
/// 2. the index of White's entrant;
/// 3. the index of Black's entrant;
/// 4. its round;
/// 5. its pair;
/// 6. White's points, doubled;
/// 7. the index of the reason why it ended;
/// 8. its score;
/// 9. its number in its event or file.
#[derive(Serialize)]
struct GameRow(usize, u32, u32, u16, u32, u8, u32, Option<f64>, usize);

#[derive(Serialize)]
struct ListJson<'a> {
    engines: Vec<Value>,
    entrants: &'a [(u32, String)],
    events: &'a [Value],
    reasons: Vec<Value>,
    total: usize,
    coloured: bool,
    noun: &'static str,
    rows: &'a [GameRow],
}

/// Numbers some values in the order of their first use.
#[derive(Default)]
struct Numbered<T> {
    values: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

/// A list of games that is being made.
#[derive(Default)]
pub struct GameList {
    /// The names that the list shows.
    engines: Numbered<String>,
    /// An engine, and what stands for it in a game's id. The id keeps the name that the engine has
    /// in its event, such as a role.
    entrants: Numbered<(u32, String)>,
    reasons: Numbered<String>,
    events: Vec<Value>,
    rows: Vec<GameRow>,
    most_rows: usize,
    lacks_colours: bool,
    may_have_people: bool,
    /// The number of games, including those that have no row.
    total: usize,
    /// On a player's page, the names under which the player appears.
    own: Vec<String>,
}

pub fn white_half_points(result: Outcome) -> u8 {
    (2.0 * result.white_points()) as u8
}

impl GameList {
    /// A list that takes the first `most_rows` of `total` games. `own` are the names of the player
    /// whose games they are, if they are one player's.
    pub fn new(most_rows: usize, total: usize, own: Vec<String>) -> Self {
        Self { most_rows: most_rows.min(total), total, own, ..Self::default() }
    }

    /// How many more games it takes.
    pub fn room(&self) -> usize {
        self.most_rows - self.rows.len()
    }

    fn entrant(&mut self, name: &str, slug: String) -> u32 {
        let engine = self.engines.number(name.into());
        self.entrants.number((engine, slug))
    }

    /// Adds games of the event in `index`, each with its place among those that count. `prefix`
    /// begins their ids, and `name` gives the name to list for each entrant.
    pub fn add_event<'g, 'n>(
        &mut self,
        index: &JournalIndex,
        prefix: &str,
        games: impl Iterator<Item = (usize, &'g GameSummary)>,
        name: impl Fn(PlayerId) -> &'n str,
    ) {
        let (event, mut entrants) = (self.events.len(), vec![None; index.player_count()]);
        let mut reasons = [None; Reason::ALL.len()];
        for (at, game) in games.take(self.room()) {
            let key = game.key;
            let [white, black] = key.players.map(|player| {
                let add = || self.entrant(name(player), slug(index.name(player)));
                *entrants[player.index()].get_or_insert_with(add)
            });
            let reason = *reasons[game.reason as usize]
                .get_or_insert_with(|| self.reasons.number(game.reason.to_string()));
            let (halves, score) =
                (white_half_points(game.result), game.score().map(|it| it.as_f64()));
            self.rows.push(GameRow(
                event,
                white,
                black,
                key.round,
                key.pair,
                halves,
                reason,
                score,
                at + 1,
            ));
        }
        self.may_have_people |= index.event().may_have_people();
        self.events.push(json!({ "label": printable(&index.event().name), "prefix": prefix }));
    }

    /// Adds the games at the `places` in a file of results.
    pub fn add_file(&mut self, file: &ResultsFile, places: impl Iterator<Item = usize>) {
        (self.lacks_colours, self.may_have_people) = (!file.has_colours, true);
        for at in places.take(self.room()) {
            let game = &file.results.games()[at];
            let [white, black] = [game.white(), game.black()]
                .map(|engine| self.entrant(file.results.name(engine), String::new()));
            let reason = self.reasons.number(file.reasons.of(at).into());
            let halves = white_half_points(game.outcome());
            self.rows.push(GameRow(0, white, black, 0, 0, halves, reason, game.score(), at + 1));
        }
    }

    pub fn json(&self) -> Box<RawValue> {
        let engine = |name: &String| json!({ "name": name, "label": printable(name), "isOwn": self.own.contains(name) });
        let reason = |name: &String| json!({ "name": name, "label": printable(name), "meaning": terms::of_reason(name) });
        let list = ListJson {
            engines: self.engines.values.iter().map(engine).collect(),
            entrants: &self.entrants.values,
            events: &self.events,
            reasons: self.reasons.values.iter().map(reason).collect(),
            total: self.total,
            coloured: !self.lacks_colours,
            noun: names_title(self.may_have_people),
            rows: &self.rows,
        };
        serde_json::value::to_raw_value(&list).unwrap_or_default()
    }
}

/// The most rows that each of some lists may have, if they have `sizes` and share `room` rows.
/// Short lists stay whole, and the long ones share what they leave.
pub fn rows_each(sizes: impl Iterator<Item = usize>, mut room: usize) -> usize {
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_unstable();
    for (at, &size) in sizes.iter().enumerate() {
        let share = room / (sizes.len() - at);
        if size > share {
            return share.min(MAX_ROWS);
        }
        room -= size;
    }
    MAX_ROWS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_share_what_the_short_ones_leave() {
        assert_eq!(rows_each([500, 10, 900, 20].into_iter(), 230), 100);
        assert_eq!(rows_each([500, 10].into_iter(), 510), MAX_ROWS);
    }
}
