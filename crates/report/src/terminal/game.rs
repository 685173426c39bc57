//! Shows one game at one turn, for `agon show`.

use agon_model::{GameRecord, escape::printable};
use agon_rules::{Game, Move, Position};

use super::board::{board, territories};
use crate::words;

/// Shows `game` after the first `turn` of its `moves`. `positions` holds the starting position, and
/// then the position after each move.
pub fn game(game: &GameRecord, positions: &[Position], moves: &[Move], turn: usize) -> String {
    let (position, last) = (&positions[turn], turn.checked_sub(1).map(|before| moves[before]));
    let [white, black] = game.id.names();
    let state = match last {
        Some(last) => {
            let mover = game.id.names()[positions[turn - 1].side_to_move().index()];
            let how = if turn <= game.opening_turns as usize { "the opening" } else { mover };
            format!("Turn {turn} of {}: {how} played {last}", moves.len())
        }
        None => format!("Turn 0 of {}", moves.len()),
    };
    let heading = [
        format!("{white} (White) against {black} (Black): {}", game.result),
        words::ending(game),
        state,
    ];
    let heading: String = heading.iter().map(|line| format!("{}\n", printable(line))).collect();
    format!("{heading}\n{}\n{}{position}\n", board(position, last), territories(position))
}
