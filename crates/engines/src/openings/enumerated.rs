//! Lists every possible opening of a given length. This is practical only for very short openings.

use agon_rules::{Game, Move, Position};
use rustc_hash::FxHashSet;

use super::filter::{is_undecided, position_hash};

/// One sequence of moves for each undecided position that the given number of turns can reach.
pub(super) struct Enumerated {
    /// A list of moves for each turn. Each move comes with the index, in the previous turn's list,
    /// of the move that it follows.
    turns: Vec<Vec<(u32, Move)>>,
}

impl Enumerated {
    pub(super) fn new(start: Position, turns: u32) -> Enumerated {
        let mut enumerated = Enumerated { turns: Vec::new() };
        let mut parents = vec![start];
        for turn in 1..=turns {
            let (mut seen, mut moves, mut children) =
                (FxHashSet::default(), Vec::new(), Vec::new());
            for (row, parent) in (0..).zip(&parents) {
                parent.for_each_move(|mv| {
                    let child = parent.after(mv);
                    if seen.insert(position_hash(&child)) && (turn < turns || is_undecided(&child))
                    {
                        moves.push((row, mv));
                        children.extend((turn < turns).then_some(child));
                    }
                });
            }
            enumerated.turns.push(moves);
            parents = children;
        }
        enumerated
    }

    pub(super) fn len(&self) -> u64 {
        self.turns.last().map_or(1, |last| last.len() as u64)
    }

    pub(super) fn get(&self, index: u64) -> Vec<Move> {
        let mut line = Vec::with_capacity(self.turns.len());
        let mut row = index as usize;
        for turn in self.turns.iter().rev() {
            let (parent, mv) = turn[row];
            line.push(mv);
            row = parent as usize;
        }
        line.reverse();
        line
    }
}
