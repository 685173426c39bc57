//! The depth-first proof of one goal, for any game.

use std::hash::Hash;

use agon_rules::{Game, Move, Position};

use super::{goal::Goal, proof_table::ProofTable};
use crate::budget::{Budget, OutOfBudget};

/// The tree of one game, in the form that is fastest to search.
pub(super) trait GameTree {
    /// A position, as the side to move sees it.
    type Node: Copy + Default + Eq + Hash;

    /// Converts an unfinished position of this game to a node.
    fn node(&self, position: &Position) -> Self::Node;

    /// Decides `goal` if that needs no deep search. It must decide every goal of 0 turns.
    ///
    /// If it returns `None`, it may have replaced `node` by an equivalent canonical node, so that
    /// more positions share an entry in the table.
    fn quick_answer(
        &mut self,
        node: &mut Self::Node,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<bool>, OutOfBudget>;

    /// Visits the children of an undecided node, always in the same order. Moves that cannot reach
    /// any goal may be left out.
    fn for_each_child(&self, node: &Self::Node, visit: impl FnMut(Self::Node));

    /// A heuristic score for the side to move. The child with the lowest score is tried first.
    fn heuristic(&self, node: &Self::Node) -> i32;
}

/// Proves goals about a [`Position`], whichever [`GameTree`] is used underneath.
pub(crate) trait Prover {
    /// Whether the side to move can reach `goal` against any defence.
    fn reaches(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget>;

    /// A heuristic score for the side to move.
    fn heuristic(&self, position: &Position) -> i32;

    /// The legal moves, the most promising first.
    fn ordered_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| self.heuristic(&position.after(mv)));
        moves
    }

    /// The index in `moves` of the first move that reaches `goal`. The goal must have at least one
    /// turn.
    fn first_to_reach(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<usize>, OutOfBudget> {
        for (index, &mv) in moves.iter().enumerate() {
            if !self.reaches(&position.after(mv), goal.reply(), budget)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

#[derive(Clone, Copy)]
struct Child<N> {
    node: N,
    index: u16,
    heuristic: i32,
}

pub(super) struct DepthFirstProver<T: GameTree> {
    tree: T,
    table: ProofTable<T::Node>,
    /// The children of every node on the path from the root.
    children: Vec<Child<T::Node>>,
}

impl<T: GameTree> DepthFirstProver<T> {
    pub(super) fn new(tree: T, max_table_bytes: usize) -> DepthFirstProver<T> {
        DepthFirstProver { tree, table: ProofTable::new(max_table_bytes), children: Vec::new() }
    }

    fn prove(
        &mut self,
        mut node: T::Node,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        if let Some(answer) = self.tree.quick_answer(&mut node, goal, budget)? {
            return Ok(answer);
        }
        let entry = self.table.get(&node);
        if let Some(answer) = entry.and_then(|entry| entry.answer(goal)) {
            return Ok(answer);
        }
        let stored_best = entry.and_then(|entry| entry.best_child);
        let (start, nodes) = (self.children.len(), budget.nodes());
        self.tree.for_each_child(&node, |node| {
            let index = (self.children.len() - start) as u16;
            self.children.push(Child { node, index, heuristic: 0 });
        });
        let child = self.find_child(start, stored_best, goal, budget)?;
        self.children.truncate(start);
        self.table.record(node, goal, child, budget.nodes() - nodes);
        Ok(child.is_some())
    }

    /// Searches the children from `start` on, and returns the index of one whose move reaches
    /// `goal`.
    ///
    /// The stored best child is tried first, which often saves sorting the others.
    fn find_child(
        &mut self,
        start: usize,
        stored_best: Option<u16>,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<u16>, OutOfBudget> {
        if let Some(index) = stored_best {
            let child = self.children.swap_remove(start + usize::from(index));
            if !self.prove(child.node, goal.reply(), budget)? {
                return Ok(stored_best);
            }
        }
        let children = &mut self.children[start..];
        budget.spend(children.len() as u64)?;
        children.iter_mut().for_each(|child| child.heuristic = self.tree.heuristic(&child.node));
        children.sort_unstable_by_key(|child| (child.heuristic, child.index));
        for at in start..self.children.len() {
            let child = self.children[at];
            if !self.prove(child.node, goal.reply(), budget)? {
                return Ok(Some(child.index));
            }
        }
        Ok(None)
    }
}

impl<T: GameTree> Prover for DepthFirstProver<T> {
    fn reaches(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        if let Some(ending) = position.ending() {
            return Ok(ending.winner() == position.side_to_move());
        }
        self.children.clear();
        self.prove(self.tree.node(position), goal, budget)
    }

    fn heuristic(&self, position: &Position) -> i32 {
        match position.ending() {
            Some(ending) if ending.winner() == position.side_to_move() => i32::MAX,
            Some(_) => i32::MIN,
            None => self.tree.heuristic(&self.tree.node(position)),
        }
    }
}
