//! What the search remembers from one depth to the next.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::board::{Board, Turn};
use super::candidates::Candidate;
use super::window::{INFINITY, Window};

/// The positions that are remembered, which bounds the memory at about 100 MiB.
const MAX_ENTRIES: usize = 400_000;

#[derive(Default)]
pub(super) struct Entry {
    depth: u32,
    /// The least and the most that the position is worth at that depth.
    bounds: (i32, i32),
    pub(super) best: Option<Turn>,
    pub(super) candidates: Vec<Candidate>,
}

impl Entry {
    /// The score, if enough is known for this depth and window.
    pub(super) fn score(&self, depth: u32, window: Window) -> Option<i32> {
        match self.bounds {
            _ if self.depth < depth => None,
            (least, most) if least >= window.beta || least == most => Some(least),
            (_, most) => (most <= window.alpha).then_some(most),
        }
    }
}

pub(super) struct Memory<B> {
    entries: FxHashMap<Board<B>, Entry>,
    /// By the number of empty squares, the last two turns that were too good for the other player to allow.
    killers: [[Option<Turn>; 2]; 100],
}

impl<B: Bits> Memory<B> {
    pub(super) fn new() -> Memory<B> {
        Memory { entries: FxHashMap::default(), killers: [[None; 2]; _] }
    }

    pub(super) fn get(&self, board: Board<B>) -> Option<&Entry> {
        self.entries.get(&board)
    }

    /// The position's entry, which is made if there is room.
    pub(super) fn entry(&mut self, board: Board<B>) -> Option<&mut Entry> {
        if self.entries.len() < MAX_ENTRIES {
            return Some(self.entries.entry(board).or_default());
        }
        self.entries.get_mut(&board)
    }

    /// The turns that refuted others at this point of the game, and are legal here.
    pub(super) fn killers(&self, board: Board<B>) -> impl Iterator<Item = Turn> + use<B> {
        self.killers[board.empty_squares()]
            .into_iter()
            .flatten()
            .filter(move |&turn| board.allows(turn))
    }

    pub(super) fn record(&mut self, board: Board<B>, depth: u32, window: Window, best: Candidate) {
        let killers = &mut self.killers[board.empty_squares()];
        if best.score >= window.beta && killers[0] != Some(best.turn) {
            *killers = [Some(best.turn), killers[0]];
        }
        if let Some(entry) = self.entry(board) {
            let least = if best.score > window.alpha { best.score } else { -INFINITY };
            let most = if best.score < window.beta { best.score } else { INFINITY };
            (entry.depth, entry.bounds) = (depth, (least, most));
            if best.score > window.alpha || entry.best.is_none() {
                entry.best = Some(best.turn);
            }
        }
    }
}
