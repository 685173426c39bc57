//! Counts a game once when several folders hold copies of it, as a shard and its merge do.

use std::hash::BuildHasher;

use agon_tournament::{GameSummary, JournalIndex, format::properties_of};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The games that have been seen so far in some journals.
pub(crate) struct Copies {
    seen: FxHashSet<u64>,
    are_possible: bool,
    /// An import gives its games new numbers, so the numbers cannot be compared if one is present.
    are_renumbered: bool,
}

impl Copies {
    pub fn among<'a>(indexes: impl Iterator<Item = &'a JournalIndex> + Clone) -> Self {
        Self {
            seen: FxHashSet::default(),
            are_possible: indexes.clone().nth(1).is_some(),
            are_renumbered: indexes.into_iter().any(|one| properties_of(one.event()).is_collection),
        }
    }

    /// Returns a test of whether a game of `index` was in no earlier journal. Ask once for each
    /// game.
    pub fn is_new<'a>(
        &'a mut self,
        index: &'a JournalIndex,
    ) -> impl FnMut(&GameSummary) -> bool + 'a {
        // A game that one journal holds twice was played twice, and counts twice.
        let mut playings = FxHashMap::<u64, u32>::default();
        move |summary| match (self.are_possible, self.are_renumbered) {
            (false, _) => true,
            (true, false) => self.seen.insert(index.identity(summary)),
            (true, true) => {
                let names = summary.key.players.map(|player| index.name(player));
                let game = FxBuildHasher.hash_one((names, summary.moves_hash, summary.start_hash));
                let playing = playings.entry(game).or_default();
                *playing += 1;
                self.seen.insert(FxBuildHasher.hash_one((game, *playing)))
            }
        }
    }
}
