//! The depth-first proof of one goal, for any game.

use std::hash::Hash;

use agon_rules::{Game, Move, Position};

use super::{Goal, table::Table};
use crate::budget::{Budget, Spent};

/// A game, in the form in which it is quickest to search.
pub(super) trait Tree {
    /// A position, as the side to move sees it.
    type Node: Copy + Default + Eq + Hash;

    /// The node of an unfinished position of this game.
    fn node(&self, position: &Position) -> Self::Node;

    /// Answers `goal` if that needs no deep search, as it must for 0 turns. If not, it may put an equivalent
    /// node in this one's place, which more positions share.
    fn settle(
        &mut self,
        node: &mut Self::Node,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Spent>;

    /// Visits the children of an unsettled node, less any that cannot reach a goal. The order is fixed.
    fn for_each_child(&self, node: &Self::Node, visit: impl FnMut(Self::Node));

    /// A guess at how well the side to move stands. Children are tried from the lowest.
    fn prospects(&self, node: &Self::Node) -> i32;
}

/// The prover of any game, asked about the positions of the rules.
pub(crate) trait Prove {
    /// Whether the side to move reaches `goal`.
    fn reaches(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<bool, Spent>;

    /// A guess at how well the side to move stands.
    fn prospects(&self, position: &Position) -> i32;

    /// The legal moves, the most promising first.
    fn ordered_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| self.prospects(&position.after(mv)));
        moves
    }

    /// The place in `moves` of the first that reaches `goal`, which has at least one turn.
    fn first_to_reach(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Spent> {
        for (place, &mv) in moves.iter().enumerate() {
            if !self.reaches(&position.after(mv), goal.reply(), budget)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}

#[derive(Clone, Copy)]
struct Child<N> {
    node: N,
    place: u16,
    prospects: i32,
}

pub(super) struct Prover<T: Tree> {
    tree: T,
    table: Table<T::Node>,
    /// The children of every node on the path from the root.
    children: Vec<Child<T::Node>>,
}

impl<T: Tree> Prover<T> {
    pub(super) fn new(tree: T, memory: usize) -> Prover<T> {
        Prover { tree, table: Table::new(memory), children: Vec::new() }
    }

    fn prove(&mut self, mut node: T::Node, goal: Goal, budget: &mut Budget) -> Result<bool, Spent> {
        if let Some(answer) = self.tree.settle(&mut node, goal, budget)? {
            return Ok(answer);
        }
        let entry = self.table.get(&node);
        if let Some(answer) = entry.and_then(|entry| entry.answer(goal)) {
            return Ok(answer);
        }
        let favourite = entry.and_then(|entry| entry.best_child);
        let (start, nodes) = (self.children.len(), budget.nodes());
        self.tree.for_each_child(&node, |node| {
            let place = (self.children.len() - start) as u16;
            self.children.push(Child { node, place, prospects: 0 });
        });
        let child = self.find_child(start, favourite, goal, budget)?;
        self.children.truncate(start);
        self.table.record(node, goal, child, budget.nodes() - nodes);
        Ok(child.is_some())
    }

    /// The place of a child from `start` on that reaches `goal`. The favourite often spares the sorting.
    fn find_child(
        &mut self,
        start: usize,
        favourite: Option<u16>,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<u16>, Spent> {
        if let Some(place) = favourite {
            let child = self.children.swap_remove(start + usize::from(place));
            if !self.prove(child.node, goal.reply(), budget)? {
                return Ok(favourite);
            }
        }
        let children = &mut self.children[start..];
        budget.spend(children.len() as u64)?;
        children.iter_mut().for_each(|child| child.prospects = self.tree.prospects(&child.node));
        children.sort_unstable_by_key(|child| (child.prospects, child.place));
        for at in start..self.children.len() {
            let child = self.children[at];
            if !self.prove(child.node, goal.reply(), budget)? {
                return Ok(Some(child.place));
            }
        }
        Ok(None)
    }
}

impl<T: Tree> Prove for Prover<T> {
    fn reaches(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        if let Some(ending) = position.ending() {
            return Ok(ending.winner() == position.side_to_move());
        }
        self.children.clear();
        self.prove(self.tree.node(position), goal, budget)
    }

    fn prospects(&self, position: &Position) -> i32 {
        match position.ending() {
            Some(ending) if ending.winner() == position.side_to_move() => i32::MAX,
            Some(_) => i32::MIN,
            None => self.tree.prospects(&self.tree.node(position)),
        }
    }
}
