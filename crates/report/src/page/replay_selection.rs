//! Chooses the games that a report can replay, when it has no room for all.

use std::collections::BTreeSet;

use agon_model::FileError;
use agon_store::GameReader;
use agon_tournament::{GameSummary, JournalIndex};

use super::{links::id_prefix, replay::ReplayBuilder};

/// This many forfeits are taken before any other game, since people ask about those.
const FIRST_FORFEITS: usize = 100;

#[derive(Default)]
pub struct Chosen {
    /// A line for each game, with its row, its id and its replay. The page parses only the line
    /// that it shows.
    pub lines: String,
    pub count: usize,
    pub warnings: Vec<String>,
}

/// The replays of as many of `games` as fit in `room` bytes.
pub fn replays(
    games: &[(usize, &GameSummary)],
    indexes: &[JournalIndex],
    room: usize,
) -> Result<Chosen, FileError> {
    let is_forfeit = |&row: &usize| games[row].1.reason.is_forfeit();
    let forfeits = BTreeSet::from_iter((0..games.len()).filter(is_forfeit).take(FIRST_FORFEITS));
    let rest = spread(games.len()).filter(|row| !forfeits.contains(row));

    let (mut chosen, mut builder) = (Chosen::default(), ReplayBuilder::default());
    for row in forfeits.iter().copied().chain(rest) {
        let (event, summary) = games[row];
        let index = &indexes[event];
        let game = GameReader::of(index)?.get(summary)?;
        match builder.of_record(&game, index.event().game, &id_prefix(index, indexes.len())) {
            Ok(replay) => {
                let json = serde_json::to_string(&replay).unwrap_or_default();
                let line = format!("{row} {} {json}\n", replay.id).replace('<', "\\u003c");
                if chosen.lines.len() + line.len() > room {
                    break;
                }
                chosen.lines += &line;
                chosen.count += 1;
            }
            Err(why) => chosen.warnings.push(format!("{}: {why}", index.path().display())),
        }
    }
    Ok(chosen)
}

/// The numbers below `count`, in pairs, ordered so that any first part of them is spread evenly.
fn spread(count: usize) -> impl Iterator<Item = usize> {
    let bits = count.div_ceil(2).max(2).next_power_of_two().ilog2();
    let pairs = (0..1usize << bits).map(move |n| n.reverse_bits() >> (usize::BITS - bits));
    pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]).filter(move |&row| row < count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_takes_whole_pairs_from_everywhere_and_at_last_all() {
        assert_eq!(Vec::from_iter(spread(64).take(8)), [0, 1, 32, 33, 16, 17, 48, 49]);
        for count in 0..40 {
            let mut all = Vec::from_iter(spread(count));
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..count));
        }
    }
}
