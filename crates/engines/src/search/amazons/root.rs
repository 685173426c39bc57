//! Iterative deepening at the root of the Amazons search.

use agon_rules::Game;
use agon_rules::amazons::{Move, Position};

use super::bits::Bits;
use super::board::{Board, Turn};
use super::candidates::Scout;
use super::evaluation::Evaluator;
use super::filling;
use super::tree::Tree;
use super::window::{INFINITY, Window};
use crate::budget::{Budget, Spent};
use crate::search::context::Thinking;

/// The moves that are searched at the root, for each turn of depth.
const ROOT_WIDTH: usize = 30;

/// The seed adds less than this to each move's score, so that it decides between equal moves.
const NOISE: u64 = 4;

/// The mover's turns that still need thought: the last third of the squares is mostly filling.
pub(crate) fn turns_left(position: &Position) -> u32 {
    let filling = u32::from(position.name().size()).pow(2) / 3;
    position.empty().len().saturating_sub(filling) / 3 + 4
}

pub(crate) fn choose(position: &Position, thinking: &mut Thinking) -> Option<Move> {
    match position.name().size() {
        _ if position.is_separated() => filling::fill(position, thinking),
        ..=8 => Root::<u64>::new(position, thinking).deepen(thinking),
        _ => Root::<u128>::new(position, thinking).deepen(thinking),
    }
}

struct RootMove {
    turn: Turn,
    noise: i32,
    /// The squares of the mover's territory that cannot be filled after it, once they have been counted.
    defect: Option<i32>,
}

struct Root<'a, B> {
    position: &'a Position,
    board: Board<B>,
    tree: Tree<B>,
    /// The best so far comes first.
    moves: Vec<RootMove>,
    score: i32,
}

impl<'a, B: Bits> Root<'a, B> {
    fn new(position: &'a Position, thinking: &mut Thinking) -> Root<'a, B> {
        let board = Board::new(position);
        let mut scout = Scout::new(Evaluator::new(position.name().size()));
        // A small budget is better spent on a second turn than on every move of the first.
        let width = (thinking.budget.nodes_left() / 16).clamp(16, 4096) as usize;
        // This much is done whatever the budget, so that there is a sensible move to give.
        let mut glance = Budget::new(None, None);
        let found = scout.gather(board, width, INFINITY, &mut glance).unwrap_or_default();
        let _ = thinking.budget.spend(glance.nodes());
        let defect = (!filling::is_walled_off(position)).then_some(0);
        let noise = |thinking: &mut Thinking| thinking.rng.below(NOISE) as i32;
        let moves =
            found.iter().map(|found| RootMove { turn: found.turn, noise: noise(thinking), defect });
        let (moves, score) = (moves.collect(), found.first().map_or(0, |best| best.score));
        Root { position, board, tree: Tree::new(scout), moves, score }
    }

    fn deepen(mut self, thinking: &mut Thinking) -> Option<Move> {
        for depth in 1..=self.position.empty().len() {
            if !thinking.may_begin(depth) {
                break;
            }
            let is_whole = self.search(depth, thinking).is_ok();
            thinking.tell(if is_whole { depth } else { (depth - 1).max(1) }, self.score);
            if !is_whole || self.moves.len() == 1 {
                break;
            }
        }
        self.moves.first().map(|best| best.turn.to_move::<B>())
    }

    /// Brings each better move to the front as it is found, so that an unfinished depth still counts.
    fn search(&mut self, depth: u32, thinking: &mut Thinking) -> Result<(), Spent> {
        let budget = &mut thinking.budget;
        let mut best = -INFINITY;
        for place in 0..self.moves.len().min(ROOT_WIDTH * depth as usize) {
            let mv = &mut self.moves[place];
            let window = Window { alpha: best - mv.noise, beta: INFINITY };
            let mut score =
                self.tree.try_turn(self.board.after(mv.turn), place, depth, window, budget)?;
            if score > window.alpha {
                if mv.defect.is_none() {
                    let next = self.position.after(mv.turn.to_move::<B>());
                    mv.defect = Some(filling::defect(&next, self.position.side_to_move(), budget)?);
                }
                score -= 100 * mv.defect.unwrap_or(0);
            }
            if score > window.alpha {
                (best, self.score) = (score + mv.noise, score);
                self.moves[..=place].rotate_right(1);
            }
        }
        Ok(())
    }
}
