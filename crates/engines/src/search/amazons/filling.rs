//! Playing out a territory without wasting a move.

use agon_rules::amazons::{Move, Position, Run};
use agon_rules::{Bitboard, Color, Count, Game};

use crate::budget::{Budget, Spent};
use crate::search::context::Thinking;

/// The nodes of a first count. They are allowed whatever the limits, since they take about a millisecond.
const QUICK_COUNT: u64 = 10_000;

/// In a separated position, the first move of the longest run. The count grows until it is exact.
pub(super) fn fill(position: &Position, thinking: &mut Thinking) -> Option<Move> {
    let mover = position.side_to_move();
    let run = |color, nodes| Run::longest(position.amazons(color), position.empty(), nodes);
    let mut nodes = QUICK_COUNT;
    let mut own = run(mover, nodes);
    // A count cannot be interrupted, so the next is begun only if one like the last would fit thrice.
    while thinking.budget.spend(own.nodes()).is_ok()
        && !own.is_exact()
        && thinking.budget.is_under_a_third_spent()
        && nodes < 8 * Count::DEFAULT_BUDGET
    {
        nodes *= 2;
        own = run(mover, nodes);
    }
    let lead = own.moves() as i32 - run(!mover, QUICK_COUNT).moves() as i32;
    thinking.tell(1, 100 * lead - 50);
    own.first_move()
}

/// Whether no empty square can be reached by both players, as long as the amazons stay in the way.
pub(super) fn is_walled_off(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|color| own_squares(position, color));
    !white.intersects(black)
}

fn own_squares(position: &Position, color: Color) -> Bitboard {
    position.amazons(color).flood(position.empty()) & position.empty()
}

/// The squares that `color` can reach but not fill. The evaluation takes them for moves.
pub(super) fn defect(position: &Position, color: Color, budget: &mut Budget) -> Result<i32, Spent> {
    let squares = own_squares(position, color);
    let run = Run::longest(position.amazons(color), squares, QUICK_COUNT / 4);
    budget.spend(run.nodes() + 8 * u64::from(squares.len()))?;
    Ok((squares.len() - run.moves()) as i32)
}
