//! Leagues, and `agon rate`.

mod copies;
mod organising;
mod rate;
mod versions;
mod watching;

use std::{collections::BTreeMap, fs};

use agon_engines::Builtin;
use agon_model::GameRecord;
use agon_protocol::SearchLimits;
use agon_rules::{Game, GameName};

use crate::support::*;

/// A league of the one entry `./ann`, which needs few games.
pub fn league_of_ann() -> Scratch {
    Scratch::with_event(&format!("{}[[engine]]\nname = \"ann\"\ncommand = \"./ann\"\n", head()))
}

/// A league of the folders in `in`, each with a program `bot`.
pub fn league_of_folders() -> Scratch {
    Scratch::with_event(&format!("{}[[engine]]\neach = \"in/*\"\ncommand = \"./bot\"\n", head()))
}

pub fn head() -> String {
    format!("{PATIENT}format = \"league\"\nprecision = 150\nconcurrency = 2\n")
}

/// Builds an engine whose random moves depend on `seed`, so that they show which build played.
pub fn build(scratch: &Scratch, path: &str, seed: u64) {
    scratch.install(path, &format!("exec '{AGON}' engine random --seed {seed}"));
}

/// The whole lines of one type in the journal.
pub fn lines(scratch: &Scratch, kind: &str) -> Vec<serde_json::Value> {
    let text = fs::read_to_string(scratch.path("results/cup/journal.jsonl")).unwrap_or_default();
    let all = text.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    all.filter(|line| line["type"] == kind).collect()
}

pub fn has_played(scratch: &Scratch, name: &str) -> bool {
    scratch.journal().iter().any(|game| game["white"] == name)
}

pub fn current(scratch: &Scratch) -> Vec<String> {
    let history = scratch.table("history").into_iter();
    history.filter(|row| row["current"] == "true").map(|row| row["engine"].clone()).collect()
}

/// The seed of each version that has played. Every move of a version must fit one of `seeds`.
#[track_caller]
pub fn seeds_played(scratch: &Scratch, seeds: &[u64]) -> BTreeMap<String, u64> {
    let mut fitting = BTreeMap::<String, Vec<u64>>::new();
    for game in scratch.journal() {
        let game: GameRecord = serde_json::from_value(game).unwrap();
        let replayed = game.replay(GameName::AMAZONS_6).unwrap();
        let turns = replayed.positions.iter().zip(replayed.moves);
        for (position, played) in turns.skip(game.opening_turns as usize) {
            let name = game.id.names()[position.side_to_move().index()];
            let seeds = fitting.entry(name.into()).or_insert_with(|| seeds.to_vec());
            seeds.retain(|&seed| {
                let limits = SearchLimits::default();
                Builtin::Random.player(seed).choose(position, &limits, &mut |_| {}) == Some(played)
            });
            assert!(!seeds.is_empty(), "{name} mixes builds in {}", game.id);
        }
    }
    fitting.into_iter().map(|(name, seeds)| (name, seeds[0])).collect()
}
