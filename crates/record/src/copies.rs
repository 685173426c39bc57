//! Tells a game from its copies in other folders.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{Entry, Format, Ledger};

/// The games that have been met so far among some ledgers.
pub(crate) struct Copies {
    seen: FxHashSet<u64>,
    are_possible: bool,
    /// An import numbers its games anew, so beside one a game's number says nothing.
    are_renumbered: bool,
}

impl Copies {
    pub fn among<'a>(ledgers: impl Iterator<Item = &'a Ledger> + Clone) -> Self {
        Self {
            seen: FxHashSet::default(),
            are_possible: ledgers.clone().nth(1).is_some(),
            are_renumbered: ledgers.into_iter().any(|one| one.event().format == Format::Imported),
        }
    }

    /// Says of each game of `ledger`, asked once, whether no earlier ledger had it.
    pub fn is_new<'a>(&'a mut self, ledger: &'a Ledger) -> impl FnMut(&Entry) -> bool + 'a {
        // A game that one ledger has twice was played twice.
        let mut playings = FxHashMap::<u64, u32>::default();
        move |entry| match (self.are_possible, self.are_renumbered) {
            (false, _) => true,
            (true, false) => self.seen.insert(ledger.identity(entry)),
            (true, true) => {
                let names = entry.key.seats.map(|seat| ledger.name(seat));
                let game = FxBuildHasher.hash_one((names, entry.play, entry.origin));
                let playing = playings.entry(game).or_default();
                *playing += 1;
                self.seen.insert(FxBuildHasher.hash_one((game, *playing)))
            }
        }
    }
}
