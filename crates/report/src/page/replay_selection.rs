//! Chooses which games get a replay in a report, whose size is limited.

use std::collections::HashMap;

use agon_model::{FileError, GameRecord};
use agon_store::GameReader;
use agon_tournament::{GameSummary, JournalIndex};

use super::replay::ReplayBuilder;

/// Up to this many forfeits of an event get a replay before any other game, since readers most
/// often want to check forfeits.
const MAX_PRIORITY_FORFEITS: usize = 100;

#[derive(Default)]
pub struct ChosenReplays {
    /// A line for each chosen game: its id, and its replay as JSON. The page's script parses a
    /// game's JSON only when it shows that game.
    pub lines: String,
    pub count: usize,
    pub warnings: Vec<String>,
}

impl ChosenReplays {
    /// Adds the replays of as many of `games` as fit in `max_bytes`. Forfeits come first, and then
    /// games from all over the schedule. `prefix` begins their ids, and `edit` may take out of a
    /// game what its reader must not see.
    pub fn add(
        &mut self,
        index: &JournalIndex,
        prefix: &str,
        games: &[&GameSummary],
        max_bytes: usize,
        edit: &dyn Fn(&mut GameRecord),
    ) -> Result<(), FileError> {
        let forfeits = first_forfeits(games);
        let rest = rows_in_sampling_order(games.len()).filter(|row| !forfeits.contains(row));
        let (mut reader, mut builder) = (GameReader::of(index)?, ReplayBuilder::default());
        let end = self.lines.len() + max_bytes;
        for row in forfeits.iter().copied().chain(rest) {
            let mut game = reader.get(games[row])?;
            edit(&mut game);
            match builder.of_record(&game, index.event().game, prefix) {
                Ok(replay) => {
                    let json = serde_json::to_string(&replay).unwrap_or_default();
                    let line = format!("{} {json}\n", replay.id).replace('<', "\\u003c");
                    if self.lines.len() + line.len() > end {
                        break;
                    }
                    self.lines += &line;
                    self.count += 1;
                }
                Err(why) => self.warnings.push(format!("{}: {why}", index.path().display())),
            }
        }
        Ok(())
    }
}

/// The places of some forfeits: each engine's first, then each one's second, and so on. So one
/// broken entry does not take all the room.
fn first_forfeits(games: &[&GameSummary]) -> Vec<usize> {
    let mut counts = HashMap::new();
    let forfeits = games.iter().enumerate().filter(|(_, game)| game.reason.is_forfeit());
    let mut numbered = Vec::from_iter(forfeits.map(|(row, game)| {
        (*counts.entry(game.loser()).and_modify(|count| *count += 1).or_insert(0), row)
    }));
    numbered.sort_unstable();
    numbered.into_iter().take(MAX_PRIORITY_FORFEITS).map(|(_, row)| row).collect()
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
