//! Every opening of a few turns, in a table.

use agon_rules::{Game, Move, Position};
use rustc_hash::FxHashSet;

use super::filter::{fingerprint, is_undecided};

/// One line to each undecided position.
pub(super) struct Listed {
    /// For each turn, the moves with the place of their parents in the turn before.
    turns: Vec<Vec<(u32, Move)>>,
}

impl Listed {
    pub(super) fn new(start: Position, turns: u32) -> Listed {
        let mut listed = Listed { turns: Vec::new() };
        let mut parents = vec![start];
        for turn in 1..=turns {
            let (mut seen, mut moves, mut children) =
                (FxHashSet::default(), Vec::new(), Vec::new());
            for (place, parent) in (0..).zip(&parents) {
                parent.for_each_move(|mv| {
                    let child = parent.after(mv);
                    if seen.insert(fingerprint(&child)) && (turn < turns || is_undecided(&child)) {
                        moves.push((place, mv));
                        children.extend((turn < turns).then_some(child));
                    }
                });
            }
            listed.turns.push(moves);
            parents = children;
        }
        listed
    }

    pub(super) fn len(&self) -> u64 {
        self.turns.last().map_or(1, |last| last.len() as u64)
    }

    pub(super) fn get(&self, index: u64) -> Vec<Move> {
        let mut line = Vec::with_capacity(self.turns.len());
        let mut place = index as usize;
        for turn in self.turns.iter().rev() {
            let (parent, mv) = turn[place];
            line.push(mv);
            place = parent as usize;
        }
        line.reverse();
        line
    }
}
