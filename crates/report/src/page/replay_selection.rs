//! Chooses which games get a replay in a report, whose size is limited.

use std::collections::BTreeSet;

use agon_model::{FileError, GameRecord};
use agon_store::GameReader;
use agon_tournament::{GameSummary, JournalIndex};

use super::{links::id_prefix, replay::ReplayBuilder};

/// Up to this many forfeits get a replay before any other game, since readers most often want to
/// check forfeits.
const MAX_PRIORITY_FORFEITS: usize = 100;

#[derive(Default)]
pub struct ChosenReplays {
    /// A line for each chosen game: its row in the list of games, its id, and its replay as JSON.
    /// The page's script parses a game's JSON only when it shows that game.
    pub lines: String,
    pub count: usize,
    pub warnings: Vec<String>,
}

/// The replays of as many of `games` as fit in `max_bytes`. Forfeits come first, and then games
/// from all over the schedule. `edit` may take out of a game what its reader must not see.
pub fn replays(
    games: &[(usize, &GameSummary)],
    indexes: &[JournalIndex],
    max_bytes: usize,
    edit: &dyn Fn(&mut GameRecord),
) -> Result<ChosenReplays, FileError> {
    let is_forfeit = |&row: &usize| games[row].1.reason.is_forfeit();
    let forfeits =
        BTreeSet::from_iter((0..games.len()).filter(is_forfeit).take(MAX_PRIORITY_FORFEITS));
    let rest = rows_in_sampling_order(games.len()).filter(|row| !forfeits.contains(row));

    let (mut chosen, mut builder) = (ChosenReplays::default(), ReplayBuilder::default());
    for row in forfeits.iter().copied().chain(rest) {
        let (event, summary) = games[row];
        let index = &indexes[event];
        let mut game = GameReader::of(index)?.get(summary)?;
        edit(&mut game);
        match builder.of_record(&game, index.event().game, &id_prefix(index, indexes.len())) {
            Ok(replay) => {
                let json = serde_json::to_string(&replay).unwrap_or_default();
                let line = format!("{row} {} {json}\n", replay.id).replace('<', "\\u003c");
                if chosen.lines.len() + line.len() > max_bytes {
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

/// The rows `0..count`, in an order that samples the whole list evenly, however early the caller
/// stops. For 64 rows, the order begins 0, 1, 32, 33, 16, 17.
///
/// Rows are taken two at a time, to keep the two games of a pair together.
fn rows_in_sampling_order(count: usize) -> impl Iterator<Item = usize> {
    let bits = count.div_ceil(2).max(2).next_power_of_two().ilog2();
    // Counting with the bits reversed visits 0, then 1/2 of the range, then 1/4, 3/4 and so on.
    let pairs = (0..1usize << bits).map(move |n| n.reverse_bits() >> (usize::BITS - bits));
    pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]).filter(move |&row| row < count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sampling_takes_whole_pairs_evenly_and_ends_with_every_row() {
        assert_eq!(
            Vec::from_iter(rows_in_sampling_order(64).take(8)),
            [0, 1, 32, 33, 16, 17, 48, 49]
        );
        for count in 0..40 {
            let mut all = Vec::from_iter(rows_in_sampling_order(count));
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..count));
        }
    }
}
