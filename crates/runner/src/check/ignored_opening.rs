//! Finds an engine that plays as if there had been no opening.
//!
//! After a short opening, such an engine's moves may be legal by luck. So it is given an opening
//! after which no amazon stands on a starting square.

use agon_protocol::{Answer, Engine, Failure, Turn};
use agon_rules::{Color, Family, Game, GameName, Move, Position};

use super::test_clock::{lenient, test_clock};
use crate::resolved_engine::ResolvedEngine;

/// Returns the engine's move, if that is a move from the start position. The engine must be ready
/// for a game.
pub fn move_ignoring_opening(
    resolved: &ResolvedEngine,
    engine: &mut Engine,
) -> Result<Option<Move>, Failure> {
    let opening = resolved.config.setup.game.start();
    let Some((moves, position)) = scatter(opening.name()) else { return Ok(None) };
    let clock = test_clock(resolved);
    let turn = Turn { opening, moves: &moves, position, limit: clock.limit_to_send(&[clock; 2]) };
    let answer = engine.think(&turn, lenient(clock.deadline()), None)?.reply.answer;
    Ok(match answer {
        Answer::Move(played) if { opening }.try_play(played).is_ok() => Some(played),
        _ => None,
    })
}

/// Eight turns that take every amazon off the starting squares, and where they lead.
fn scatter(game: GameName) -> Option<(Vec<Move>, Position)> {
    let start = Some(game.start()).filter(|_| game.family() == Family::Amazons)?;
    let (mut moves, mut position) = (Vec::new(), start);
    for _ in 0..4 * Color::ALL.len() {
        let is_home = |square| start.piece_at(square).is_some();
        // An arrow on the square that was left keeps every other amazon off it.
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
    fn no_first_move_is_legal_after_it() {
        for game in [GameName::AMAZONS, GameName::AMAZONS_8, GameName::AMAZONS_6] {
            let (_, position) = scatter(game).unwrap();
            assert!(position.ending().is_none() && !position.is_separated());
            game.start().for_each_move(|first| assert!({ position }.try_play(first).is_err()));
        }
    }
}
