//! Counts one player's wins, draws, losses and forfeits.

use std::collections::BTreeMap;

use agon_rating::Outcome;
use serde_json::{Value, json};

use super::{game_list::white_half_points, links::Links};

/// The most opponents in a table.
const MAX_OPPONENTS: usize = 500;

/// A player's results in some games.
#[derive(Clone, Copy, Default)]
pub struct Record {
    /// The losses, the draws and the wins.
    pub games: [u32; 3],
    forfeits: u32,
}

impl Record {
    /// Counts a game in which the player had the side at the index `side`.
    pub fn add(&mut self, side: usize, outcome: Outcome, is_forfeit: bool) {
        let halves = usize::from(white_half_points(outcome));
        let own = if side == 0 { halves } else { 2 - halves };
        self.games[own] += 1;
        self.forfeits += u32::from(is_forfeit && own == 0);
    }

    pub fn games(&self) -> u32 {
        self.games.iter().sum()
    }

    /// A row of a table, under `name`.
    pub fn row(&self, name: &str, link: String) -> Value {
        let [lost, drawn, won] = self.games;
        let share = (f64::from(won) + f64::from(drawn) / 2.0) / f64::from(self.games().max(1));
        // Only a clean sweep is shown as one.
        let percent =
            if share % 1.0 == 0.0 { 100.0 * share } else { (100.0 * share).clamp(1.0, 99.0) };
        json!({
            "name": name, "link": link, "games": self.games(), "won": won, "drawn": drawn, "lost": lost,
            "forfeits": self.forfeits, "share": format!("{percent:.0}%"), "shade": (8.0 * share).round() as u8,
        })
    }
}

/// A player's record against each opponent.
#[derive(Default)]
pub struct Opponents(BTreeMap<String, Record>);

impl Opponents {
    pub fn against(&mut self, opponent: &str) -> &mut Record {
        if !self.0.contains_key(opponent) {
            self.0.insert(opponent.into(), Record::default());
        }
        self.0.get_mut(opponent).expect("it was just added")
    }

    /// The table, with those met most often first. Each row leads to its games.
    pub fn table(&self, links: Links) -> Option<Value> {
        let mut all = Vec::from_iter(&self.0);
        all.sort_by_key(|(_, record)| std::cmp::Reverse(record.games()));
        let row = |(name, record): &(&String, &Record)| {
            record.row(name, links.with(&[("opponent", name)]))
        };
        let rows = Vec::from_iter(all.iter().take(MAX_OPPONENTS).map(row));
        (!rows.is_empty()).then(|| json!({ "rows": rows, "total": all.len() }))
    }
}
