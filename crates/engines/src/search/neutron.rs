//! Neutron by the solver's search: the shortest win, or else the most promising move that is not seen to lose.

use agon_rules::{Game, Move, Position};

use super::context::Thinking;
use crate::Report;
use crate::budget::Spent;
use crate::solver::{Goal, Prove, prover};

/// The turns over which the clock is spread, however long the game has lasted.
pub(super) const TURNS_LEFT: u32 = 12;

const MEMORY: usize = 64 << 20;

pub(super) fn choose(position: &Position, thinking: &mut Thinking) -> Option<Move> {
    let mut prover = prover(position.name(), MEMORY);
    let mut moves = position.legal_moves();
    moves
        .sort_by_cached_key(|&mv| (prover.prospects(&position.after(mv)), thinking.rng.next_u64()));
    for turns in 1..=Goal::MAX_TURNS {
        if !thinking.may_begin(turns.into()) {
            break;
        }
        let Ok(score) = look_ahead(&mut *prover, position, &mut moves, turns, thinking) else {
            break;
        };
        thinking.tell(turns.into(), score);
        if score != 0 || moves.len() == 1 {
            break;
        }
    }
    moves.first().copied()
}

/// Drops from the front of `moves` until the best within `turns` turns leads, and gives its score.
fn look_ahead(
    prover: &mut dyn Prove,
    position: &Position,
    moves: &mut Vec<Move>,
    turns: u8,
    thinking: &mut Thinking,
) -> Result<i32, Spent> {
    let (budget, win) = (&mut thinking.budget, Report::WIN + 1 - i32::from(turns));
    if let Some(place) = prover.first_to_reach(position, moves, Goal::Win(turns), budget)? {
        moves.drain(..place);
        return Ok(win);
    }
    match prover.first_to_reach(position, moves, Goal::Survive(turns), budget)? {
        Some(place) => moves.drain(..place),
        // The first move survived the last depth, so it holds out as long as any.
        None => return Ok(-win),
    };
    Ok(0)
}
