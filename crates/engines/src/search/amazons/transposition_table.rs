//! The transposition table and the killer moves, which the search keeps from one depth to the next.

use rustc_hash::FxHashMap;

use super::bitboard::Bits;
use super::board::{Board, RawMove};
use super::candidates::Candidate;
use super::window::{INFINITY, Window};

/// The most positions that are stored. This limits the memory to about 100 MiB.
const MAX_ENTRIES: usize = 400_000;

#[derive(Default)]
pub(super) struct Entry {
    depth: u32,
    /// The lower and the upper bound on the position's score at that depth.
    bounds: (i32, i32),
    pub(super) best: Option<RawMove>,
    pub(super) candidates: Vec<Candidate>,
}

impl Entry {
    /// The stored score, if the bounds are enough for a cutoff at this depth and window.
    pub(super) fn score(&self, depth: u32, window: Window) -> Option<i32> {
        match self.bounds {
            _ if self.depth < depth => None,
            (lower, upper) if lower >= window.beta || lower == upper => Some(lower),
            (_, upper) => (upper <= window.alpha).then_some(upper),
        }
    }
}

pub(super) struct TranspositionTable<B> {
    entries: FxHashMap<Board<B>, Entry>,
    /// The last two moves that caused a beta cutoff, for each number of empty squares.
    killers: [[Option<RawMove>; 2]; 100],
}

impl<B: Bits> TranspositionTable<B> {
    pub(super) fn new() -> TranspositionTable<B> {
        TranspositionTable { entries: FxHashMap::default(), killers: [[None; 2]; _] }
    }

    pub(super) fn get(&self, board: Board<B>) -> Option<&Entry> {
        self.entries.get(&board)
    }

    /// The position's entry. A missing entry is created if the table has room.
    pub(super) fn entry(&mut self, board: Board<B>) -> Option<&mut Entry> {
        if self.entries.len() < MAX_ENTRIES {
            return Some(self.entries.entry(board).or_default());
        }
        self.entries.get_mut(&board)
    }

    /// The killer moves that are stored for `board`'s number of empty squares, without any that are
    /// illegal on `board`.
    pub(super) fn killers(&self, board: Board<B>) -> impl Iterator<Item = RawMove> + use<B> {
        self.killers[board.empty_squares()]
            .into_iter()
            .flatten()
            .filter(move |&mv| board.is_legal(mv))
    }

    pub(super) fn record(&mut self, board: Board<B>, depth: u32, window: Window, best: Candidate) {
        let killers = &mut self.killers[board.empty_squares()];
        if best.score >= window.beta && killers[0] != Some(best.mv) {
            *killers = [Some(best.mv), killers[0]];
        }
        if let Some(entry) = self.entry(board) {
            let lower = if best.score > window.alpha { best.score } else { -INFINITY };
            let upper = if best.score < window.beta { best.score } else { INFINITY };
            (entry.depth, entry.bounds) = (depth, (lower, upper));
            if best.score > window.alpha || entry.best.is_none() {
                entry.best = Some(best.mv);
            }
        }
    }
}
