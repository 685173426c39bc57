//! The hash table that stores what has been proved about each position.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::goal::Goal;

const INITIAL_SIZE: usize = 1 << 8;

/// The number of entries in a bucket. A position may be stored in any entry of its bucket.
const BUCKET_SIZE: usize = 4;

/// What is proved about one position. The entry stores the whole position and not just a hash,
/// because a hash collision would make a proof wrong.
#[derive(Clone, Copy)]
pub(super) struct Entry<N> {
    node: N,
    /// The difficulty of the hardest goal that is proved to be reachable.
    reachable: u8,
    /// The difficulty of the easiest goal that is proved to be unreachable.
    unreachable: u8,
    /// The number of nodes that the proof took, on a log scale. It is 0 in an unused entry.
    effort: u8,
    /// The index of the child through which a goal was last reached.
    pub(super) best_child: Option<u16>,
}

impl<N> Entry<N> {
    fn blank(node: N) -> Entry<N> {
        Entry { node, reachable: 0, unreachable: u8::MAX, effort: 0, best_child: None }
    }

    pub(super) fn answer(&self, goal: Goal) -> Option<bool> {
        let is_reached = goal.difficulty() <= self.reachable;
        (is_reached || goal.difficulty() >= self.unreachable).then_some(is_reached)
    }
}

/// A hash table that doubles in size until it reaches its memory limit. When a bucket is full, a
/// new entry replaces the one whose proof took the fewest nodes.
pub(super) struct ProofTable<N> {
    entries: Vec<Entry<N>>,
    used: usize,
    max_entries: usize,
}

impl<N: Copy + Default + Eq + Hash> ProofTable<N> {
    pub(super) fn new(bytes: usize) -> ProofTable<N> {
        let entries = vec![Entry::blank(N::default()); INITIAL_SIZE];
        ProofTable { entries, used: 0, max_entries: bytes / size_of::<Entry<N>>() }
    }

    fn bucket(&self, node: &N) -> std::ops::Range<usize> {
        let start = (FxBuildHasher.hash_one(node) as usize).wrapping_mul(BUCKET_SIZE);
        let start = start & (self.entries.len() - 1);
        start..start + BUCKET_SIZE
    }

    #[inline]
    pub(super) fn get(&self, node: &N) -> Option<&Entry<N>> {
        self.entries[self.bucket(node)].iter().find(|entry| entry.node == *node)
    }

    /// Records that `goal` is reached through `child`, or that it is unreachable if `child` is
    /// `None`.
    pub(super) fn record(&mut self, node: N, goal: Goal, child: Option<u16>, nodes: u64) {
        if 2 * self.used > self.entries.len() && 2 * self.entries.len() <= self.max_entries {
            self.double();
        }
        let entry = self.entry_for(node);
        entry.effort = entry.effort.max(1 + nodes.max(1).ilog2() as u8);
        match child {
            Some(_) => (entry.reachable, entry.best_child) = (goal.difficulty(), child),
            None => entry.unreachable = goal.difficulty(),
        }
    }

    fn entry_for(&mut self, node: N) -> &mut Entry<N> {
        let bucket = self.bucket(&node);
        let priority = |&at: &usize| (self.entries[at].node != node, self.entries[at].effort);
        let index = bucket.min_by_key(priority).expect("a bucket has entries");
        let entry = &mut self.entries[index];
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
                *self.entry_for(entry.node) = entry;
            }
        }
    }
}
