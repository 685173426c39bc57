//! Adds pairs to a test in the order of the schedule, and skips duplicates.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{GameResult, Settings, Sprt, Verdict};

/// Takes pairs as they finish, and gives them to an [`Sprt`] in the order of the schedule.
///
/// Short games finish first, so counting pairs as they finish would bias the test. A pair is
/// therefore not counted until all earlier pairs have finished. A pair that repeats an earlier one
/// is skipped, because it adds no new evidence.
///
/// ```
/// use agon_rating::sprt::{GameResult, Settings, Walk};
///
/// let pair = [GameResult::won(), GameResult::lost()];
/// let mut walk = Walk::new(Settings::default());
/// walk.insert(1, 0xbeef, pair);
/// assert_eq!(walk.walked(), 0);
/// walk.insert(0, 0xbeef, pair);
/// assert_eq!((walk.walked(), walk.duplicates(), walk.sprt().pairs()), (2, 1, 1));
/// ```
#[derive(Clone, Debug)]
pub struct Walk {
    sprt: Sprt,
    /// Finished pairs that wait for an earlier pair, by their index in the schedule.
    waiting: BTreeMap<usize, (u64, [GameResult; 2])>,
    /// The identities of the pairs that have been counted.
    seen: FxHashSet<u64>,
    duplicates: usize,
    path: Vec<f32>,
}

impl Walk {
    /// Starts with no pairs. The first pair to be counted is pair 0.
    pub fn new(settings: Settings) -> Self {
        Self {
            sprt: Sprt::new(settings),
            waiting: BTreeMap::new(),
            seen: FxHashSet::default(),
            duplicates: 0,
            path: Vec::new(),
        }
    }

    /// Adds the finished pair that has this `index` in the schedule, counted from 0.
    ///
    /// Two pairs with the same `identity` are duplicates, so `identity` should be a hash of the
    /// opening, the moves and the results.
    ///
    /// The call does nothing if a pair with this `index` was added before, or if the test already
    /// has a verdict.
    pub fn insert(&mut self, index: usize, identity: u64, games: [GameResult; 2]) {
        if self.is_undecided() && index >= self.walked() {
            self.waiting.entry(index).or_insert((identity, games));
        }
        while self.is_undecided()
            && let Some((identity, games)) = self.waiting.remove(&self.walked())
        {
            if self.seen.insert(identity) {
                self.sprt.add_pair(games);
                self.path.push(self.sprt.llr() as f32);
            } else {
                self.duplicates += 1;
            }
        }
    }

    /// The test, with the pairs that have been counted so far.
    pub fn sprt(&self) -> &Sprt {
        &self.sprt
    }

    /// The number of pairs that have been counted or skipped as duplicates. It stops growing once
    /// the test has a verdict.
    pub fn walked(&self) -> usize {
        self.path.len() + self.duplicates
    }

    /// The number of pairs that were skipped as duplicates.
    pub fn duplicates(&self) -> usize {
        self.duplicates
    }

    /// The LLR after each counted pair.
    pub fn path(&self) -> &[f32] {
        &self.path
    }

    fn is_undecided(&self) -> bool {
        self.sprt.verdict() == Verdict::Undecided
    }
}
