//! Fills a territory without wasting a move, once the players are separated.

use agon_rules::amazons::{Move, Position, Run};
use agon_rules::{Bitboard, Color, Count, Game};

use crate::budget::{Budget, OutOfBudget};
use crate::search::context::SearchContext;

/// The node limit of the first search for the longest sequence of moves. That search runs even if
/// the move's budget is spent, because it takes only about a millisecond.
const QUICK_COUNT_NODES: u64 = 10_000;

/// Returns the first move of the longest sequence of moves that the mover has in a separated
/// position. The search for that sequence is repeated with a doubled node limit each time. The
/// repeats stop when the sequence is proved to be the longest, when too little budget is left, or
/// when the node limit reaches its maximum.
pub(super) fn fill(position: &Position, context: &mut SearchContext) -> Option<Move> {
    let mover = position.side_to_move();
    let run = |color, nodes| Run::longest(position.amazons(color), position.empty(), nodes);
    let mut nodes = QUICK_COUNT_NODES;
    let mut own = run(mover, nodes);
    // The search cannot be interrupted, and each attempt takes twice as long as the last. So
    // another starts only while less than a third of the budget is spent.
    while context.budget.spend(own.nodes()).is_ok()
        && !own.is_exact()
        && context.budget.is_under_a_third_spent()
        && nodes < 8 * Count::DEFAULT_BUDGET
    {
        nodes *= 2;
        own = run(mover, nodes);
    }
    let lead = own.moves() as i32 - run(!mover, QUICK_COUNT_NODES).moves() as i32;
    context.report_progress(1, 100 * lead - 50);
    own.first_move()
}

/// Whether no empty square can be reached by both players, if all amazons are treated as obstacles.
pub(super) fn is_walled_off(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|color| own_squares(position, color));
    !white.intersects(black)
}

fn own_squares(position: &Position, color: Color) -> Bitboard {
    position.amazons(color).flood(position.empty()) & position.empty()
}

/// The number of squares that `color` can reach but cannot fill. The evaluation counts each of them
/// as a move, so the caller subtracts them from its score.
pub(super) fn unfillable_squares(
    position: &Position,
    color: Color,
    budget: &mut Budget,
) -> Result<i32, OutOfBudget> {
    let squares = own_squares(position, color);
    let run = Run::longest(position.amazons(color), squares, QUICK_COUNT_NODES / 4);
    budget.spend(run.nodes() + 8 * u64::from(squares.len()))?;
    Ok((squares.len() - run.moves()) as i32)
}
