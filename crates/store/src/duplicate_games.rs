//! Counts a game only once when several folders hold copies of it, such as a shard's folder and the
//! merged folder.

use std::hash::BuildHasher;

use agon_tournament::{GameSummary, JournalIndex, format::properties_of};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// Remembers the games seen so far in a set of journals, in order to recognise copies.
pub(crate) struct DuplicateFilter {
    seen: FxHashSet<u64>,
    /// False if there is only one journal, in which case no game needs to be remembered.
    has_several_journals: bool,
    /// Whether any journal holds imported games. Importing gives games new pair numbers, so copies
    /// must then be recognised without those numbers.
    has_imports: bool,
}

impl DuplicateFilter {
    pub fn among<'a>(indexes: impl Iterator<Item = &'a JournalIndex> + Clone) -> Self {
        Self {
            seen: FxHashSet::default(),
            has_several_journals: indexes.clone().nth(1).is_some(),
            has_imports: indexes.into_iter().any(|one| properties_of(one.event()).is_collection),
        }
    }

    /// Returns a function that tells whether a game of `index` is new, meaning that no earlier
    /// journal had a copy. The function remembers each game, so call it only once for each.
    pub fn is_new<'a>(
        &'a mut self,
        index: &'a JournalIndex,
    ) -> impl FnMut(&GameSummary) -> bool + 'a {
        // If one journal holds the same moves twice, the game was played twice and counts twice. So
        // the hash also says whether this is the first such game, the second, and so on.
        let mut occurrences = FxHashMap::<u64, u32>::default();
        move |summary| match (self.has_several_journals, self.has_imports) {
            (false, _) => true,
            (true, false) => self.seen.insert(index.identity(summary)),
            (true, true) => {
                let names = summary.key.players.map(|player| index.name(player));
                let game = FxBuildHasher.hash_one((names, summary.moves_hash, summary.start_hash));
                let occurrence = occurrences.entry(game).or_default();
                *occurrence += 1;
                self.seen.insert(FxBuildHasher.hash_one((game, *occurrence)))
            }
        }
    }
}
