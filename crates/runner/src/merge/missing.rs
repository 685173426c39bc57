use std::path::PathBuf;

use agon_record::{Tally, units::counted};

use crate::{Shard, swiss};

/// The games, and the shards, that are named before the rest are only counted.
const MOST_NAMED: usize = 8;

/// What the merge of `folders` still lacks, in words, if anything.
pub fn missing(tally: &Tally, folders: &[PathBuf]) -> Option<String> {
    let count = tally.missing().flatten().count();
    if count == 0 {
        let round = swiss::next_round(tally)?.round;
        return Some(format!("the rounds from round {round} on are missing"));
    }
    let ids = tally.missing().flatten().map(|game| tally.ledger.id(game).to_string());
    let mut words = format!("the event lacks {}: {}", counted(count, "game"), list(ids, count));

    // A journal does not know of shards, but the names of their folders tell how many there are.
    let mut counts = folders.iter().filter_map(|folder| Some(Shard::of_folder(folder)?.count));
    if let Some(count) = counts.next().filter(|&first| counts.all(|other| other == first)) {
        let owner = Shard::owners(count, tally.ledger);
        let mut is_short = vec![false; count as usize + 1];
        tally.missing().for_each(|games| is_short[owner(games[0]) as usize] = true);
        let short = Vec::from_iter((1..=count).filter(|&number| is_short[number as usize]));
        let shards = short.iter().map(|&number| Shard { number, count }.to_string());
        words += &format!(". They belong to --shard {}", list(shards, short.len()));
    }
    Some(words)
}

fn list(all: impl Iterator<Item = String>, count: usize) -> String {
    let named = Vec::from_iter(all.take(MOST_NAMED)).join(", ");
    match count.saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
