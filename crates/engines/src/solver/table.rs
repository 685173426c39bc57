//! What has been proved of each position.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::Goal;

const FIRST_SIZE: usize = 1 << 8;

/// The entries among which a position may be stored.
const BUCKET: usize = 4;

/// An entry holds its whole position: a hash alone could be mistaken for another's, and prove nothing.
#[derive(Clone, Copy)]
pub(super) struct Entry<N> {
    node: N,
    /// The difficulty of the hardest goal that is reached.
    reached: u8,
    /// The difficulty of the easiest goal that is missed.
    missed: u8,
    /// How dear the entry was to find, on a log scale; 0 in a free one.
    effort: u8,
    /// The place among its children of the last one that reached a goal.
    pub(super) best_child: Option<u16>,
}

impl<N> Entry<N> {
    fn blank(node: N) -> Entry<N> {
        Entry { node, reached: 0, missed: u8::MAX, effort: 0, best_child: None }
    }

    pub(super) fn answer(&self, goal: Goal) -> Option<bool> {
        let is_reached = goal.difficulty() <= self.reached;
        (is_reached || goal.difficulty() >= self.missed).then_some(is_reached)
    }
}

/// A hash table that doubles until it has its full size, and then forgets the cheapest entries.
pub(super) struct Table<N> {
    entries: Vec<Entry<N>>,
    used: usize,
    max_entries: usize,
}

impl<N: Copy + Default + Eq + Hash> Table<N> {
    pub(super) fn new(bytes: usize) -> Table<N> {
        let entries = vec![Entry::blank(N::default()); FIRST_SIZE];
        Table { entries, used: 0, max_entries: bytes / size_of::<Entry<N>>() }
    }

    fn bucket(&self, node: &N) -> std::ops::Range<usize> {
        let start = (FxBuildHasher.hash_one(node) as usize).wrapping_mul(BUCKET);
        let start = start & (self.entries.len() - 1);
        start..start + BUCKET
    }

    #[inline]
    pub(super) fn get(&self, node: &N) -> Option<&Entry<N>> {
        self.entries[self.bucket(node)].iter().find(|entry| entry.node == *node)
    }

    /// Notes that `goal` is reached through `child`, or missed if there is none.
    pub(super) fn record(&mut self, node: N, goal: Goal, child: Option<u16>, nodes: u64) {
        if 2 * self.used > self.entries.len() && 2 * self.entries.len() <= self.max_entries {
            self.double();
        }
        let entry = self.claim(node);
        entry.effort = entry.effort.max(1 + nodes.max(1).ilog2() as u8);
        match child {
            Some(_) => (entry.reached, entry.best_child) = (goal.difficulty(), child),
            None => entry.missed = goal.difficulty(),
        }
    }

    fn claim(&mut self, node: N) -> &mut Entry<N> {
        let bucket = self.bucket(&node);
        let worth = |&at: &usize| (self.entries[at].node != node, self.entries[at].effort);
        let place = bucket.min_by_key(worth).expect("a bucket has entries");
        let entry = &mut self.entries[place];
        self.used += usize::from(entry.effort == 0);
        if entry.node != node {
            *entry = Entry::blank(node);
        }
        entry
    }

    fn double(&mut self) {
        let larger = vec![Entry::blank(N::default()); 2 * self.entries.len()];
        self.used = 0;
        for entry in std::mem::replace(&mut self.entries, larger) {
            if entry.effort > 0 {
                *self.claim(entry.node) = entry;
            }
        }
    }
}
