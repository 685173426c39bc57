//! Detects an engine that ignores the opening, and moves as if from the start position.
//!
//! After a short opening, such an engine's moves may be legal by luck. So the test uses an opening
//! that moves every amazon off the starting squares.

use agon_protocol::{Answer, Engine, Failure, Turn};
use agon_rules::{Color, Family, Game, GameName, Move, Position};

use super::test_clock::{lenient, test_clock};
use crate::resolved_engine::ResolvedEngine;

/// Asks the engine for a move after the test opening. Returns the move if it is legal in the start
/// position, which shows that the engine ignored the opening. The engine must be ready for a game.
pub fn move_ignoring_opening(
    resolved: &ResolvedEngine,
    engine: &mut Engine,
) -> Result<Option<Move>, Failure> {
    let opening = resolved.config.setup.game.start();
    let Some((moves, position)) = test_opening(opening.name()) else { return Ok(None) };
    let clock = test_clock(resolved);
    let turn = Turn { opening, moves: &moves, position, limit: clock.limit_to_send(&[clock; 2]) };
    let answer = engine.think(&turn, lenient(clock.deadline()), None)?.reply.answer;
    Ok(match answer {
        Answer::Move(played) if { opening }.try_play(played).is_ok() => Some(played),
        _ => None,
    })
}

/// Returns eight turns that take every amazon off the starting squares, and the position after
/// them. Returns `None` for a game other than Amazons.
fn test_opening(game: GameName) -> Option<(Vec<Move>, Position)> {
    let start = Some(game.start()).filter(|_| game.family() == Family::Amazons)?;
    let (mut moves, mut position) = (Vec::new(), start);
    for _ in 0..4 * Color::ALL.len() {
        let is_home = |square| start.piece_at(square).is_some();
        // Each amazon shoots at the square that it left, so that no other amazon can move there.
        let leaves = |played: &Move| match *played.squares() {
            [from, _, arrow] => is_home(from) && arrow == from,
            _ => false,
        };
        let roomiest = |played: &Move| position.after(*played).count_moves();
        let played = position.legal_moves().into_iter().filter(leaves).max_by_key(roomiest)?;
        position = position.after(played);
        moves.push(played);
    }
    Some((moves, position))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_first_move_is_legal_after_the_test_opening() {
        for game in [GameName::AMAZONS, GameName::AMAZONS_8, GameName::AMAZONS_6] {
            let (_, position) = test_opening(game).unwrap();
            assert!(position.ending().is_none() && !position.is_separated());
            game.start().for_each_move(|first| assert!({ position }.try_play(first).is_err()));
        }
    }
}
