//! The game tree of Amazons, for the prover. A territory that belongs to one player is taken off
//! the board, and only its number of moves is kept.

use agon_rules::{Bitboard, Count, Game, Position, amazons::Run};
use rustc_hash::FxHashMap;

use super::{goal::Goal, prover::GameTree};
use crate::budget::{Budget, OutOfBudget};

/// The most territories whose counts are cached.
const MAX_COUNTS: usize = 1 << 18;

/// A position. In each array, the side to move comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Node {
    amazons: [Bitboard; 2],
    empty: Bitboard,
    /// The number of moves that each player has in the territories that were removed from the
    /// board.
    reserve: [u8; 2],
}

#[derive(Default)]
pub(super) struct AmazonsTree {
    /// The number of moves in each territory, keyed by its amazons and empty squares. It is `None`
    /// if the count is not exact.
    counts: FxHashMap<(Bitboard, Bitboard), Option<u8>>,
}

impl AmazonsTree {
    fn count(
        &mut self,
        amazons: Bitboard,
        empty: Bitboard,
        budget: &mut Budget,
    ) -> Result<Option<u8>, OutOfBudget> {
        if empty.len() < 2 {
            return Ok(Some(empty.len() as u8));
        }
        if let Some(&count) = self.counts.get(&(amazons, empty)) {
            return Ok(count);
        }
        let run = Run::longest(amazons, empty, Count::DEFAULT_BUDGET.min(budget.nodes_left()));
        budget.spend(run.nodes() + u64::from(empty.len()))?;
        if self.counts.len() == MAX_COUNTS {
            self.counts.clear();
        }
        let count = run.is_exact().then_some(run.moves() as u8);
        self.counts.insert((amazons, empty), count);
        Ok(count)
    }

    /// Removes each territory that has one owner and an exact count, and adds its moves to the
    /// owner's reserve.
    fn remove_owned_territories(
        &mut self,
        node: &mut Node,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let mut unseen = node.amazons[0] | node.amazons[1];
        let (open, mut kept) = (node.empty | unseen, Bitboard::EMPTY);
        while let Some(amazon) = unseen.first() {
            let group = Bitboard::from(amazon).flood(open);
            unseen -= group;
            let empty = group & node.empty;
            let owner = usize::from(node.amazons[1].intersects(group));
            let is_contested = !empty.is_empty() && node.amazons[1 - owner].intersects(group);
            match if is_contested { None } else { self.count(group - empty, empty, budget)? } {
                Some(moves) => node.reserve[owner] += moves,
                None => kept |= group,
            }
        }
        node.amazons = node.amazons.map(|amazons| amazons & kept);
        node.empty &= kept;
        Ok(())
    }
}

impl GameTree for AmazonsTree {
    type Node = Node;

    fn node(&self, position: &Position) -> Node {
        let Position::Amazons(position) = position else { unreachable!("a prover has one game") };
        let mover = position.side_to_move();
        let amazons = [mover, !mover].map(|color| position.amazons(color));
        Node { amazons, empty: position.empty(), reserve: [0; 2] }
    }

    fn quick_answer(
        &mut self,
        node: &mut Node,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<bool>, OutOfBudget> {
        budget.spend(1)?;
        self.remove_owned_territories(node, budget)?;
        // These are the fewest and the most moves that each player has left, whatever the other
        // does.
        let can_move = node.amazons[0].grow().intersects(node.empty);
        let (own_least, other_least) = (node.reserve[0] + u8::from(can_move), node.reserve[1]);
        let [own_most, other_most] = node.reserve.map(|moves| moves + node.empty.len() as u8);
        // The mover loses after an even number of turns, and wins after an odd one.
        Ok(match goal {
            _ if own_least == 0 => Some(false),
            Goal::Win(turns) if 2 * other_least >= turns || own_most <= other_least => Some(false),
            Goal::Win(turns) if 2 * other_most < turns && own_least > other_most => Some(true),
            Goal::Survive(turns) if 2 * own_least > turns || own_least > other_most => Some(true),
            Goal::Survive(turns) if 2 * own_most <= turns && own_most <= other_least => Some(false),
            _ => None,
        })
    }

    fn for_each_child(&self, node: &Node, mut visit: impl FnMut(Node)) {
        let Node { amazons: [own, other], empty, reserve: [own_reserve, other_reserve] } = *node;
        for from in own {
            for to in from.queen_reach(empty) {
                let (amazons, empty) = ([other, own ^ from ^ to], empty ^ from ^ to);
                for arrow in to.queen_reach(empty) {
                    visit(Node {
                        amazons,
                        empty: empty - arrow,
                        reserve: [other_reserve, own_reserve],
                    });
                }
            }
        }
        if own_reserve > 0 {
            visit(Node { amazons: [other, own], empty, reserve: [other_reserve, own_reserve - 1] });
        }
    }

    /// The mover's lead in reserve moves and in squares that it reaches before the opponent,
    /// doubled. A square that both reach equally soon adds 1.
    fn heuristic(&self, node: &Node) -> i32 {
        let mut lead = 2 * (i32::from(node.reserve[0]) - i32::from(node.reserve[1]));
        let (mut frontiers, mut unseen) = (node.amazons, node.empty);
        while frontiers != [Bitboard::EMPTY; 2] {
            frontiers = frontiers.map(|frontier| frontier.queen_reach(node.empty) & unseen);
            let tied = (frontiers[0] & frontiers[1]).len() as i32;
            lead += 2 * (frontiers[0].len() as i32 - frontiers[1].len() as i32) + tied;
            unseen -= frontiers[0] | frontiers[1];
        }
        lead
    }
}
